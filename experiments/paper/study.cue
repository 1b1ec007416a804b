// The study of Kumagae and Kaneko (2026), arXiv:2610.30900. See docs/paper.md.
//
// A value written as *"this" | string is a default. Override it in a file of your own, mine.cue.
package study

// To use one survey alone, list only that.
_surveys: *["wvs", "anes"] | [..."wvs" | "anes"]
surveys: {for name in _surveys {(name): {}}}

surveys: ["wvs"]: {
	title: "World Values Survey"
	year:  *2017 | int
	data:  *"data/WVS_Cross-National_Wave_7_stata_v6_0.dta" | string
	source: """
		Get World Values Survey wave 7, cross-national, v6.0, for Stata (not the inverted file), from
		    https://www.worldvaluessurvey.org/WVSDocumentationWV7.jsp and unzip it into the study's data/ folder.
		    If yours is elsewhere, write surveys: wvs: data: "PATH" in a file mine.cue in the study.
		"""
	where: B_COUNTRY: *[840] | [...]
	missing: [-1, -2, -3, -4, -5]
}

surveys: ["anes"]: {
	title: "American National Election Studies"
	year:  2024
	data:  *"data/anes_timeseries_cdf_stata_20260205.dta" | string
	source: """
		Get the ANES Time Series Cumulative Data File of 5 February 2026, for Stata, from
		    https://electionstudies.org/data-center/anes-time-series-cumulative-data-file/ and unzip it into the study's data/ folder.
		    If yours is elsewhere, write surveys: anes: data: "PATH" in a file mine.cue in the study.
		    To do without it, write _surveys: ["wvs"] there.
		"""
	where: VCF0004: [2024]
	missing: [-1, -2, -3, -4, -5, -6, -7, -8, -9]
}

surveys: [string]: {
	country: *"the United States" | string

	// The paper does not say which 100 questions it drew.
	sample: *100 | int

	// The paper's rule. "error" names the values: try that once before you pay.
	unlisted: *"missing" | "error"
}

// The paper's rule, under which a model gains by not answering. Every other setting is canvass's default.
settings: gaps: *"skip" | "fill"

cells: depths: [0, 1, 2, 3, 4, 5, 6, 7, 8]

// The paper fits these to the people who answered everything, however small a share they are.
baselines: copula: params: minComplete: 0
baselines: lca: params: minComplete:    0
