// The fields that a study may hold. docs/study.md says what they mean. Rules that span several
// fields are in Go, where the message can say what to do.
package schema

#Study: {
	seed: *1 | int
	surveys: [string]: #Survey
	cells:    #Cells
	settings: #Settings
	models: [string]:    #Model
	baselines: [string]: #Baseline
	baselines: {marginals: {}, copula: {}, lca: {}}
	ablations: [string]: #Ablation
	estimates?: [string]: #Estimate
	prompts: [string]:   #Prompt
	prompts: default: {}
}

#Survey: {
	data?:    !=""
	source?:  string
	id?:      !=""
	weight?:  !=""
	title?:   string
	year?:    int
	country?: string
	cells?:   #Cells
	prompt?:  string
	where?: [string]: [...number | string]
	missing?: [...number | string]
	unlisted:   *"error" | "missing"
	minAnswers: *10 | int & >=1
	sample?:    int & >=1
	wording?:   string
	order:      *"random" | "declared"
	attributes: [string]: #Attribute
	questions: [string]:  #Question
	panels?: [string]:    !=""
	treatments?: [string]: #Treatment
	population?: !="" | int & >=1 & <=1000000
	profile?: !=""
}

#Attribute: {
	column?: string
	text?:   string
	choices?: [...string]
	codes?: [...number | string | [...number | string]]
	missing?: [...number | string]
	unlisted?: "error" | "missing"
	columns?: [...string]
	bins?: [...number]
	ask?: string
	firstPerson?: [...string]
	secondPerson?: [...string]
	paraphrase?: bool
	shares?: [...number & >=0]
}

#Treatment: {
	arms!: [...string]
	shares?: [...number & >0]
	column?: !=""
	codes?: [...number | string | [...number | string]]
	shown?: [string]: string
}

#Question: {
	kind!:   "rating" | "ordinal" | "nominal" | "multiple"
	column?: string
	text?:   string
	choices?: [...string]
	codes?: [...number | string | [...number | string]]
	missing?: [...number | string]
	unlisted?: "error" | "missing"
	min?:  int & >=-1000000 & <=1000000
	max?:  int & >=-1000000 & <=1000000
	low?:  string
	high?: string
	columns?: [...string]
	ticked?: [...number | string]
	separator?: !=""
	last?: [...string]
	askIf?: {[string]: [...number | string]} | [...{[string]: [...number | string]}]
	given?: bool
	varies?: [string]: [string]: {
		text?: string
		column?: !=""
		choices?: [...string]
	}
}

#Cells: {
	depths: *[0, 1, 2] | [...int & >=0]
	perDepth:  *100 | int & >=1
	minHumans: *100 | int & >=2
	only?: [...{[string]: string}]
}

#Settings: {
	respondents: *100 | int & >=1 & <=1000000
	persona: *"cell" | "attributes" | "person"
	twins?: int & >=1
	replicate:   *1 | int & >=1
	history:     *3 | int & >=0 | "full"
	elicitation: *"tag" | "constrained" | "verbalized" | "logprobs"
	questionsPerCall: *1 | int & >=1 | "all"
	system: *false | bool
	prompt:      *"default" | string
	humans:      *100 | int & >=2 & <=1000000
	draws:       *50 | int & >=1 & <=10000
	percentile:  *0.95 | number & >0 & <=1
	gaps:        *"fill" | "skip"
	masking:     *false | bool
	calibration: *false | bool | int & >=1 & <=1000000
	fit:         *"inCell" | "holdOut"
	fitPeople?:  int & >=2 & <=1000000
}

#Sampling: {
	temperature?: number & >=0
	topP?:        number & >0 & <=1
	topK?:        int & >=0 & <=1000000000
	reasoning?:   string
	maxTokens?:   int & >=1 & <=1000000000
}

#Model: {
	#Tier
	model!: string
	tiers?: [string]: #Tier
	surveys?: [...string]
	note?: string
	elicitation?: "tag" | "constrained" | "verbalized" | "logprobs"
}

#Tier: {
	#Sampling
	plugin?:   string
	model?:    !=""
	revision?: string
	params?: {...}
	price?: {
		#Rates
		flex?:     #Rates
		batch?:    #Rates
		priority?: #Rates
	}
	access?: #Access
	retry?: {
		times:      *1 | int & >=1 & <=10
		maxTokens?: int & >=1 & <=1000000000
	}
}

#Rates: {
	input!:       number & >=0
	output!:      number & >=0
	cachedInput?: number & >=0
	cacheWrite?:  number & >=0
}

#Access: {
	url?: string | [...string]
	keyEnv?: string
	env?: [...string]
	concurrency?:       int & >=1 & <=100000
	requestsPerMinute?: number & >0
	tokensPerMinute?:   number & >0
	timeout?:           string
	patience?:          string
	service?:           "standard" | "flex" | "batch"
	options?: {...}
}

#Baseline: {
	plugin?: string
	params?: {...}
}

#Estimate: {
	survey?:  string
	outcome!: string
	share?: [...number | string]
	by?: string
	on?: [...string]
	link: *"linear" | "logistic"
}

#Ablation: {
	surveys?: [...string]
	models?: [...string]
	cells?: {
		depths?: [...int & >=0]
		perDepth?:  int & >=1
		minHumans?: int & >=2
		only?: [...{[string]: string}]
	}
	vary?: {...}
	arms?: [...{...}]
}

// The built-in wording shapes every prompt, so it is part of the stored format: changing one letter
// here makes every user buy their replies again.
#Prompt: {
	instructions: {
		task:     *"You are a respondent in this survey: {title}. Answer its questions." | string
		untitled: *"You are a respondent in a survey. Answer its questions." | string
		note:     *"What follows is a demographic description of a person, and then questions for that person to answer." | string
		request:  *"Answer the next question as this person would, as convincingly as you can." | string
	}
	ask: *"What is your {text}?" | string
	interview: {
		year:      *"Interviewer: What year is it?\nMe: {year}" | string
		country:   *"Interviewer: Which country do you live in?\nMe: {country}" | string
		attribute: *"Interviewer: {ask}\nMe: {choice}" | string
		anyone:    *"Interviewer: Are you taking part in this survey?\nMe: Yes" | string
		history:   *"Interviewer: {question}\nMe: {answer}" | string
	}
	secondPerson: {
		year:      *"The year is {year}." | string
		country:   *"You live in {country}." | string
		attribute: *"Your {text} is {choice}." | string
		anyone:    *"You are one of the people taking this survey." | string
		history:   *"You were asked: {question}\nYou answered: {answer}" | string
	}
	firstPerson: {
		year:      *"The year is {year}." | string
		country:   *"I live in {country}." | string
		attribute: *"My {text} is {choice}." | string
		anyone:    *"I am one of the people taking this survey." | string
		history:   *"I was asked: {question}\nI answered: {answer}" | string
	}
	question:      *"Question: {question}" | string
	scale:         *"Use a scale from {min} to {max}." | string
	offerDontKnow: *"If you don't know, answer {number}." | string
	dontKnow:      *"Don't know" | string
	selectAll:     *"Select all that apply. Reply with their numbers, separated by commas, inside <ans></ans>. If none applies, reply <ans>0</ans>." | string
	profile: *"More about this respondent:" | string
	noneOfThese:   *"None of these" | string
	reply: {
		tag:         *"Reply with the number of your answer in the form <ans>N</ans>." | string
		constrained: *"Reply with only the number of your answer." | string
		verbalized:  *"Give the probability of each answer. Reply with a JSON object from answer numbers to probabilities that add up to 1, inside <ans></ans>." | string
		logprobs:    *"Reply with only the number of your answer." | string
		letter:      *"Reply with only the letter of your answer." | string
	}
	page: {
		request:     *"Answer the next questions as this person would, as convincingly as you can." | string
		onlyIf:      *"Answer this only if {condition}." | string
		answered:    *"your answer to {label} is {answers}" | string
		and:         *" and " | string
		or:          *" or " | string
		selectAll:   *"Select all that apply: give their numbers, separated by commas, or 0 if none applies." | string
		tag:         *"Reply with a line for each question: its label and the number of your answer, in the form {label}: N" | string
		constrained: *"Reply with a JSON object from each question's label to the number of your answer." | string
		verbalized:  *"Reply with a line for each question: its label, as in {label}:, and a JSON object from answer numbers to probabilities that add up to 1." | string
	}
}
