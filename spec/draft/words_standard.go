package draft

// standardScales are the answers of widely used instruments and of survey tools' stock questions, where the grammar of
// degrees would not give their order. Each line is one scale, from its low end. A "|" parts its points, and a "/" joins
// the spellings of one. Words that all of a column's labels share may be left out. A line that starts with "!" has words
// of other uses too, so a column may lack only one of its points.
const standardScales = `
Did not apply to me at all|Applied to me to some degree/Applied to me to some degree, or some of the time|Applied to me to a considerable degree/Applied to me to a considerable degree, or a good part of time/Applied to me to a considerable degree, or a good part of the time|Applied to me very much/Applied to me very much, or most of the time
Not at all|No more than usual|Rather more than usual|Much more than usual
Much less than usual|Less than usual/Less so than usual|Same as usual/About the same as usual|Better than usual/More so than usual/More than usual
At no time|Some of the time|Less than half of the time/Less than half the time|More than half of the time/More than half the time|Most of the time|All of the time
No difficulty/No, no difficulty/Without any difficulty|With a little difficulty|Some difficulty/Yes, some difficulty/With some difficulty|A lot of difficulty/Yes, a lot of difficulty/With much difficulty|Cannot do at all/Cannot do it at all/Unable to do
No problems/I have no problems|Slight problems/I have slight problems|Moderate problems/I have moderate problems|Severe problems/I have severe problems|Extreme problems/I am unable to
None|Mild|Moderate|Severe|Extreme or cannot do
With great difficulty|With difficulty|With some difficulty|Fairly easily|Easily|Very easily
Terrible|Unhappy|Mostly dissatisfied|Mixed|Mostly satisfied|Pleased|Delighted
Can't do it/Cannot do it|Can do with help/Can do it with help|Can do alone/Can do it alone/Can do it on my own|Can do it easily|Can teach it/Can teach others
Least important|Less important|Important|More important|Most important
Does not correspond at all|Corresponds a little|Corresponds moderately|Corresponds a lot|Corresponds exactly
I did not experience this change|To a very small degree|To a small degree|To a moderate degree|To a great degree|To a very great degree
!Does not apply|Rarely|Occasionally|Frequently|Often|Always
Überhaupt nicht|An einzelnen Tagen|An mehr als der Hälfte der Tage|Beinahe jeden Tag
Never heard of it/Never heard of|Heard of it/Heard of/Heard of it but never used it/Heard of it but not used it|Used it once/Tried it once/Tried it|Use it occasionally/Use it sometimes|Use it regularly/Use it often/Use it frequently
Never smoked/Never smoker/Non-smoker|Former smoker/Ex-smoker|Occasional smoker|Current smoker/Daily smoker/Regular smoker
Sedentary/Inactive|Lightly active|Moderately active|Active|Very active|Extremely active/Extra active
Ungenügend|Mangelhaft|Ausreichend|Befriedigend|Gut|Sehr gut
Cold|Cool|Slightly cool|Neutral|Slightly warm|Warm|Hot

Far short of/Far below/Well below/Much below|Short of/Below/Did not meet/Does not meet/Fell short of|Partially meets/Partially met|Equals/Meets/Met|Exceeds/Exceeded/Above|Far exceeds/Far exceeded/Greatly exceeded/Well above
Not important at all/Not at all important/Of very little or no importance/Of no importance|Of little importance|Of average importance/Of moderate importance|Important|Very important|Absolutely essential/Of utmost importance
Should not be done|Not too important|Important but lower priority/Important, but lower priority|Top priority
Unwise|Unimportant|Worthwhile|Essential
Won't have|Could have|Should have|Must have
Not needed/Not required|Optional/Nice to have|Important/Recommended|Mandatory/Required
I dislike it/I dislike it that way|I can tolerate it/I can live with it/I can live with it that way|I am neutral|I expect it/It must be that way|I like it/I like it that way
Not satisfied|Partly satisfied/Partially satisfied|Satisfied|More than satisfied|Very satisfied
Not gone far enough|Been about right/About right|Gone too far
Too easy|Easy/Somewhat easy|Just right/About right|Hard/Difficult/Somewhat difficult|Too hard/Too difficult
Very low|Low|Below average/Below normal/Lower middle|Average/Normal/Middle|Above average/Above normal/Upper middle|High|Very high
Lower|Lower middle|Middle|Upper middle|Upper
Extra small|Small|Medium|Large|Extra large
Insignificant/Negligible|Minor|Moderate|Major|Severe|Catastrophic
Impossible/No chance|Rare/Very unlikely|Improbable/Unlikely/Slight chance|Possible/Uncertain/Even chance|Probable/Likely/Good chance|Very likely|Almost certain|Certain
Not started/Not yet started/Not considered/Not implemented|Under consideration|Planning/Planned|In progress/Partly implemented/Partially implemented|Completed/Complete/Done/Fully implemented
Today|Yesterday|This week/Last week|This month/Last month|This year/Last year|Longer ago|Never

Strong Democrat|Not very strong Democrat/Not so strong Democrat/Not strong Democrat/Weak Democrat/Democrat|Lean Democrat/Independent, near Democrat|Independent|Lean Republican/Independent, near Republican|Not very strong Republican/Not so strong Republican/Not strong Republican/Weak Republican/Republican|Strong Republican
Far left/Hard left/Very left-wing/Extreme left|Left/Left-wing/Fairly left-wing|Lean left/Centre-left/Center-left/Centre left/Center left/Slightly left-of-centre|Centre/Center/Centrist/Moderate|Lean right/Centre-right/Center-right/Centre right/Center right/Slightly right-of-centre|Right/Right-wing/Fairly right-wing|Far right/Hard right/Very right-wing/Extreme right
Finding it very difficult/Very difficult|Finding it quite difficult/Finding it difficult/Difficult|Just about getting by/Just getting by/Coping|Doing alright/Doing okay|Living comfortably
Would never do|Might do|Have done
Not a member/Don't belong|Inactive member|Active member
Never|Less often|Only on special holy days|At least once a month|Once a week|More than once a week|Every day

No knowledge/None|Basic knowledge/Basic|Working knowledge/Conversational|Good knowledge/Fluent|Expert knowledge/Native
No proficiency|Elementary|Limited working|Professional working|Full professional|Native or bilingual
!A1|A2|B1|B2|C1|C2
!SD|D|N|A|SA
`
