// A made-up survey and made-up replies, stored in format 1 by commit 5de823a. Never edit or record this
// again: a test that fails on it means that users would have to buy their replies anew.
//
// Its cells and questions are sampled, its wording comes from the labels of people.sav, and many of its
// replies are in forms that format 1 cannot read.
seed: 2027

surveys: town: {
	data:       "people.sav"
	minAnswers: 2
	sample:     9
	missing: [-9]
	attributes: {
		sex: {}
		area: ask: "Where do you live?"
		age: {
			bins: [18, 35, 60]
			choices: ["18 to 34", "35 to 59", "60 or more"]
			firstPerson: ["I am young.", "I am middle-aged.", "I am old."]
		}
	}
	questions: {
		trust: {kind: "ordinal", missing: [-1]}
		travel: {kind: "nominal", missing: [9]}
		kids: kind: "ordinal"
		happy: {kind: "rating", min: 1, max: 10, missing: [-1]}
		left: {kind: "rating", min: -3, max: 3}
		warm: {kind: "rating", min: 0, max: 100}
		news: {kind: "ordinal", codes: [1, 2, 3, 4, 5]}
		vote: kind:  "nominal"
		drink: kind: "nominal"
		sleep: kind: "ordinal"
		pets: kind:  "nominal"
	}
}

cells: {perDepth: 2, minHumans: 8}
settings: {respondents: 6, humans: 8, draws: 1}

models: messy: {
	model:       "mock"
	temperature: 0.70
	params: {
		"z é": {"B": [], "a": {}, "<&>": "\u2028\t\"\\/\u007f"}
		large: 1e21, whole: 1e15, small: 1.5e-7, near: 0.000001, third: 0.30000000000000004
		exact: 9007199254740993, zero: -0.0, kilo: 2K, raw: 'bytes', none: null, list: [1.0, true, [2.50]]
	}
}

prompts: terse: {instructions: request: "", question: "Q: {question}", dontKnow: "No idea"}

ablations: elicitation: vary: elicitation: ["constrained", "verbalized"]
ablations: history: {cells: perDepth: 1, vary: {history: [1, "full"], prompt: ["terse"]}}
ablations: named: {cells: depths: [2], vary: {history: ["full"], elicitation: ["verbalized"]}}
