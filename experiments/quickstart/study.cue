// A first study: 2,800 people's answers to a personality questionnaire.
//
// It costs nothing to run: four baselines are scored, beside other real people as the reference,
// and its one model is a recording. Every .cue file in this folder is part of the study.
package study

surveys: bfi: {
	data: "bfi.csv"

	// Prompts name the title and the year.
	title: "SAPA personality questionnaire"
	year:  2010

	// Attributes sort people into cells, and tell a model whom to answer as. Each is read from the
	// column of its name, where 1 stands for the first choice, 2 for the second, and so on.
	attributes: {
		// This becomes "My gender is female."
		gender: choices: ["male", "female"]

		// Where such a sentence would read badly, write one for each choice.
		education: {
			choices: ["some high school", "finished high school", "some college", "college graduate", "graduate degree"]
			ask: "How much education have you had?"
			firstPerson: [
				"I have had some high school education.",
				"I have finished high school.",
				"I have had some college education.",
				"I am a college graduate.",
				"I have a graduate degree.",
			]
			secondPerson: [
				"You have had some high school education.",
				"You have finished high school.",
				"You have had some college education.",
				"You are a college graduate.",
				"You have a graduate degree.",
			]
		}

		// This column holds years, and bins gives the lowest of each choice. The few who are younger
		// count as having no age.
		age: {
			bins: [13, 18, 25, 35, 50]
			choices: ["13 to 17", "18 to 24", "25 to 34", "35 to 49", "50 or older"]
			missing: [3, 9, 11, 12]
			ask: "How old are you?"
		}
	}
}

// A cell is the people who share some attribute values: everyone (depth 0), women (depth 1),
// women of 18 to 24 (depth 2). These depths are the default. A cell needs 100 people.
cells: depths: [0, 1, 2]

// The strongest baseline, beside the three that every study has. It draws each answer from those before it.
baselines: sequential: plugin: "sequential"
