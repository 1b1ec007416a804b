// The attributes of ANES. personas.cue says how a row is read.
package study

surveys: ["anes"]: attributes: {
	sex: _sex & {column: "VCF0104", missing: [0, 3]}
	age: _age & {column: "VCF0101", missing: [0]}

	education: _coded & {
		column: "VCF0140a"
		ask:    "What is your highest level of education?"
		missing: [8, 9]
		_rows: [
			[1, "Eighth grade or less", "My highest level of education is eighth grade or less.", "Your highest level of education is eighth grade or less."],
			[2, "No high school diploma", "I did not finish high school.", "You did not finish high school."],
			[3, "High school diploma", "My highest level of education is a high school diploma.", "Your highest level of education is a high school diploma."],
			[4, "High school and vocational training", "My highest level of education is high school, with vocational training.", "Your highest level of education is high school, with vocational training."],
			[5, "Some college or an associate degree", "My highest level of education is some college or an associate degree.", "Your highest level of education is some college or an associate degree."],
			[6, "Bachelor's degree", "My highest level of education is a bachelor's degree.", "Your highest level of education is a bachelor's degree."],
			[7, "Advanced degree", "My highest level of education is an advanced degree.", "Your highest level of education is an advanced degree."],
		]
	}

	employment: _coded & {
		column: "VCF0118"
		ask:    "What is your employment status?"
		missing: [9]
		_rows: [
			[1, "Employed", "I am employed.", "You are employed."],
			[2, "Out of work", "I am out of work.", "You are out of work."],
			[3, "Retired", "I am retired.", "You are retired."],
			[4, "Homemaker", "I am a homemaker.", "You are a homemaker."],
			[5, "Student", "I am a student.", "You are a student."],
		]
	}

	income: _coded & {
		column: "VCF0114"
		ask:    "How does your family's income compare with others in the country?"
		missing: [0]
		_rows: [
			[1, "Low (percentiles 0 to 16)", "My family's income is low, in percentiles 0 to 16.", "Your family's income is low, in percentiles 0 to 16."],
			[2, "Below the middle (percentiles 17 to 33)", "My family's income is below the middle, in percentiles 17 to 33.", "Your family's income is below the middle, in percentiles 17 to 33."],
			[3, "In the middle (percentiles 34 to 67)", "My family's income is in the middle, in percentiles 34 to 67.", "Your family's income is in the middle, in percentiles 34 to 67."],
			[4, "Above the middle (percentiles 68 to 95)", "My family's income is above the middle, in percentiles 68 to 95.", "Your family's income is above the middle, in percentiles 68 to 95."],
			[5, "High (percentiles 96 to 100)", "My family's income is high, in percentiles 96 to 100.", "Your family's income is high, in percentiles 96 to 100."],
		]
	}

	marital: _coded & {
		column: "VCF0147"
		ask:    "What is your marital status?"
		missing: [8, 9]
		_rows: [
			[1, "Married", "I am married.", "You are married."],
			[2, "Never married", "I have never married.", "You have never married."],
			[3, "Divorced", "I am divorced.", "You are divorced."],
			[4, "Separated", "I am separated.", "You are separated."],
			[5, "Widowed", "I am widowed.", "You are widowed."],
			[7, "Living with a partner", "I live with a partner, unmarried.", "You live with a partner, unmarried."],
		]
	}

	// The last choice holds both other religions and none.
	religion: _coded & {
		column: "VCF0128"
		ask:    "What is your religion?"
		missing: [0]
		_rows: [
			[1, "Protestant", "I am Protestant.", "You are Protestant."],
			[2, "Catholic", "I am Catholic.", "You are Catholic."],
			[3, "Jewish", "I am Jewish.", "You are Jewish."],
			[4, "Not Protestant, Catholic or Jewish", "I am not Protestant, Catholic or Jewish.", "You are not Protestant, Catholic or Jewish."],
		]
	}

	// Hispanic people of any race have code 5.
	race: _coded & {
		column: "VCF0105a"
		ask:    "What is your race or ethnicity?"
		missing: [7, 9]
		_rows: [
			[1, "White", "I am white.", "You are white."],
			[2, "Black", "I am Black.", "You are Black."],
			[3, "Asian or Pacific Islander", "I am Asian or a Pacific Islander.", "You are Asian or a Pacific Islander."],
			[4, "American Indian or Alaska Native", "I am an American Indian or Alaska Native.", "You are an American Indian or Alaska Native."],
			[5, "Hispanic", "I am Hispanic.", "You are Hispanic."],
			[6, "Multiracial or another race", "I am multiracial or of another race.", "You are multiracial or of another race."],
		]
	}

	hispanic: _coded & {
		column: "VCF0107"
		ask:    "Are you of Hispanic origin?"
		missing: [0, 8, 9]
		_rows: [
			[1, "Mexican American", "I am Mexican American.", "You are Mexican American."],
			[2, "Puerto Rican", "I am Puerto Rican.", "You are Puerto Rican."],
			[3, "Hispanic, not Mexican or Puerto Rican", "I am Hispanic, but not Mexican or Puerto Rican.", "You are Hispanic, but not Mexican or Puerto Rican."],
			[4, "Hispanic", "I am of Hispanic origin.", "You are of Hispanic origin."],
			[7, "Not Hispanic", "I am not Hispanic.", "You are not Hispanic."],
		]
	}

	party_id: _coded & {
		column: "VCF0301"
		ask:    "Which political party do you identify with?"
		missing: [0]
		_rows: [
			[1, "Strong Democrat", "I am a strong Democrat.", "You are a strong Democrat."],
			[2, "Democrat, not strong", "I am a Democrat, but not a strong one.", "You are a Democrat, but not a strong one."],
			[3, "Independent, leaning Democratic", "I am an independent who leans Democratic.", "You are an independent who leans Democratic."],
			[4, "Independent", "I am an independent who leans to neither party.", "You are an independent who leans to neither party."],
			[5, "Independent, leaning Republican", "I am an independent who leans Republican.", "You are an independent who leans Republican."],
			[6, "Republican, not strong", "I am a Republican, but not a strong one.", "You are a Republican, but not a strong one."],
			[7, "Strong Republican", "I am a strong Republican.", "You are a strong Republican."],
		]
	}

	// The paper keeps 9 as a choice.
	ideology: _coded & {
		column: "VCF0803"
		ask:    "How liberal or conservative are you politically?"
		missing: [0]
		_rows: [
			[1, "Extremely liberal", "I am politically extremely liberal.", "You are politically extremely liberal."],
			[2, "Liberal", "I am politically liberal.", "You are politically liberal."],
			[3, "Slightly liberal", "I am politically slightly liberal.", "You are politically slightly liberal."],
			[4, "Moderate", "I am politically moderate.", "You are politically moderate."],
			[5, "Slightly conservative", "I am politically slightly conservative.", "You are politically slightly conservative."],
			[6, "Conservative", "I am politically conservative.", "You are politically conservative."],
			[7, "Extremely conservative", "I am politically extremely conservative.", "You are politically extremely conservative."],
			[9, "Have not thought much about it", "I have not thought much about whether I am liberal or conservative.", "You have not thought much about whether you are liberal or conservative."],
		]
	}
}
