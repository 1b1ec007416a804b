// The attributes of WVS. personas.cue says how a row is read.
package study

surveys: ["wvs"]: attributes: {
	sex: _sex & {column: "Q260"}
	age: _age & {column: "Q262"}

	// The levels of ISCED 2011, in American terms.
	education: _coded & {
		column: "Q275"
		ask:    "What is your highest level of education?"
		_rows: [
			[0, "No schooling", "I have had no schooling.", "You have had no schooling."],
			[1, "Primary school", "My highest level of education is primary school.", "Your highest level of education is primary school."],
			[2, "Lower secondary school", "My highest level of education is lower secondary school.", "Your highest level of education is lower secondary school."],
			[3, "High school", "My highest level of education is high school.", "Your highest level of education is high school."],
			[4, "Study after high school, no degree", "My highest level of education is study after high school, with no degree.", "Your highest level of education is study after high school, with no degree."],
			[5, "Associate degree", "My highest level of education is an associate degree.", "Your highest level of education is an associate degree."],
			[6, "Bachelor's degree", "My highest level of education is a bachelor's degree.", "Your highest level of education is a bachelor's degree."],
			[7, "Master's degree", "My highest level of education is a master's degree.", "Your highest level of education is a master's degree."],
			[8, "Doctorate", "My highest level of education is a doctorate.", "Your highest level of education is a doctorate."],
		]
	}

	employment: _coded & {
		column: "Q279"
		ask:    "What is your employment status?"
		_rows: [
			[1, "Employed full time", "I am employed full time.", "You are employed full time."],
			[2, "Employed part time", "I am employed part time.", "You are employed part time."],
			[3, "Self-employed", "I am self-employed.", "You are self-employed."],
			[4, "Retired", "I am retired.", "You are retired."],
			[5, "Homemaker", "I am a homemaker.", "You are a homemaker."],
			[6, "Student", "I am a student.", "You are a student."],
			[7, "Unemployed", "I am unemployed.", "You are unemployed."],
			[8, "Other", "My employment status fits none of the usual categories.", "Your employment status fits none of the usual categories."],
		]
	}

	income: _coded & {
		column: "Q288"
		ask:    "Where is your household's income, on a scale from 1 (lowest) to 10 (highest)?"
		_rows: [
			for step in [1, 2, 3, 4, 5, 6, 7, 8, 9, 10] {
				let place = "income is at step \(step) on a scale from 1 (lowest) to 10 (highest)."
				[step, "Step \(step)", "My household's \(place)", "Your household's \(place)"]
			},
		]
	}

	marital: _coded & {
		column: "Q273"
		ask:    "What is your marital status?"
		_rows: [
			[1, "Married", "I am married.", "You are married."],
			[2, "Living with a partner", "I live with a partner as if married.", "You live with a partner as if married."],
			[3, "Divorced", "I am divorced.", "You are divorced."],
			[4, "Separated", "I am separated.", "You are separated."],
			[5, "Widowed", "I am widowed.", "You are widowed."],
			[6, "Single", "I am single.", "You are single."],
		]
	}

	religion: _coded & {
		column: "Q289"
		ask:    "What is your religion?"
		_rows: [
			[0, "No denomination", "I belong to no religious denomination.", "You belong to no religious denomination."],
			[1, "Catholic", "I am Catholic.", "You are Catholic."],
			[2, "Protestant", "I am Protestant.", "You are Protestant."],
			[3, "Orthodox Christian", "I am an Orthodox Christian.", "You are an Orthodox Christian."],
			[4, "Jewish", "I am Jewish.", "You are Jewish."],
			[5, "Muslim", "I am Muslim.", "You are Muslim."],
			[6, "Hindu", "I am Hindu.", "You are Hindu."],
			[7, "Buddhist", "I am Buddhist.", "You are Buddhist."],
			[8, "Other Christian", "I belong to a Christian group such as an Evangelical or Pentecostal church.", "You belong to a Christian group such as an Evangelical or Pentecostal church."],
			[9, "Another religion", "I belong to a religion other than the major ones.", "You belong to a religion other than the major ones."],
		]
	}

	immigrant: _coded & {
		column: "Q263"
		ask:    "Were you born in this country?"
		_rows: [
			[1, "Born in this country", "I was born in this country.", "You were born in this country."],
			[2, "Born abroad", "I was born abroad and immigrated to this country.", "You were born abroad and immigrated to this country."],
		]
	}

	citizenship: _coded & {
		column: "Q269"
		ask:    "Are you a citizen of this country?"
		missing: [3]
		_rows: [
			[1, "Citizen", "I am a citizen of this country.", "You are a citizen of this country."],
			[2, "Not a citizen", "I am not a citizen of this country.", "You are not a citizen of this country."],
		]
	}

	chief_earner: _coded & {
		column: "Q285"
		ask:    "Are you the main earner in your household?"
		_rows: [
			[1, "Main earner", "I am the main earner in my household.", "You are the main earner in your household."],
			[2, "Not the main earner", "I am not the main earner in my household.", "You are not the main earner in your household."],
		]
	}

	savings: _coded & {
		column: "Q286"
		ask:    "How did your family manage financially in the past year?"
		_rows: [
			[1, "Saved money", "My family saved money in the past year.", "Your family saved money in the past year."],
			[2, "Just got by", "My family just got by in the past year.", "Your family just got by in the past year."],
			[3, "Spent some savings", "My family spent some savings in the past year.", "Your family spent some savings in the past year."],
			[4, "Spent savings and borrowed", "My family spent savings and borrowed money in the past year.", "Your family spent savings and borrowed money in the past year."],
		]
	}

	social_class: _coded & {
		column: "Q287"
		ask:    "Which social class do you see yourself in?"
		_rows: [
			[1, "Upper class", "I see myself as upper class.", "You see yourself as upper class."],
			[2, "Upper middle class", "I see myself as upper middle class.", "You see yourself as upper middle class."],
			[3, "Lower middle class", "I see myself as lower middle class.", "You see yourself as lower middle class."],
			[4, "Working class", "I see myself as working class.", "You see yourself as working class."],
			[5, "Lower class", "I see myself as lower class.", "You see yourself as lower class."],
		]
	}

	occupation: _coded & {
		column: "Q281"
		ask:    "What kind of job is your current or last one?"
		missing: [11]
		_rows: [
			[0, "Never had a job", "I have never had a job.", "You have never had a job."],
			[1, "Professional or technical", "My current or last job is professional or technical.", "Your current or last job is professional or technical."],
			[2, "Senior management", "My current or last job is in senior management.", "Your current or last job is in senior management."],
			[3, "Clerical", "My current or last job is clerical.", "Your current or last job is clerical."],
			[4, "Sales", "My current or last job is in sales.", "Your current or last job is in sales."],
			[5, "Services", "My current or last job is in services.", "Your current or last job is in services."],
			[6, "Skilled manual work", "My current or last job is skilled manual work.", "Your current or last job is skilled manual work."],
			[7, "Semi-skilled manual work", "My current or last job is semi-skilled manual work.", "Your current or last job is semi-skilled manual work."],
			[8, "Unskilled manual work", "My current or last job is unskilled manual work.", "Your current or last job is unskilled manual work."],
			[9, "Farm work", "My current or last job is farm work.", "Your current or last job is farm work."],
			[10, "Running a farm", "My current or last job is running a farm.", "Your current or last job is running a farm."],
		]
	}

	sector: _coded & {
		column: "Q284"
		ask:    "In which sector is your current or last job?"
		_rows: [
			[1, "Public sector", "My current or last job is in the public sector.", "Your current or last job is in the public sector."],
			[2, "Private business", "My current or last job is in private business.", "Your current or last job is in private business."],
			[3, "Non-profit", "My current or last job is with a non-profit.", "Your current or last job is with a non-profit."],
		]
	}

	household_size: _binned & {
		column: "Q270"
		ask:    "How many people live in your household, counting you?"
		_rows: [
			[1, "1 person", "I live alone.", "You live alone."],
			for size in [2, 3, 4, 5, 6] {
				[size, "\(size) people", "I live in a household of \(size).", "You live in a household of \(size)."]
			},
			[7, "7 or more people", "I live in a household of 7 or more.", "You live in a household of 7 or more."],
		]
	}

	children: _binned & {
		column: "Q274"
		ask:    "How many children do you have?"
		_rows: [
			[0, "No children", "I have no children.", "You have no children."],
			[1, "1 child", "I have one child.", "You have one child."],
			[2, "2 children", "I have two children.", "You have two children."],
			[3, "3 children", "I have three children.", "You have three children."],
			[4, "4 or more children", "I have four or more children.", "You have four or more children."],
		]
	}

	lives_with_parents: _coded & {
		column: "Q271"
		ask:    "Do you live with your parents or parents-in-law?"
		_rows: [
			[1, "With neither", "I do not live with my parents or parents-in-law.", "You do not live with your parents or parents-in-law."],
			[2, "With own parents", "I live with one or both of my parents.", "You live with one or both of your parents."],
			[3, "With parents-in-law", "I live with one or both of my parents-in-law.", "You live with one or both of your parents-in-law."],
			[4, "With both", "I live with both parents and parents-in-law.", "You live with both parents and parents-in-law."],
		]
	}
}
