// The 144 questions of WVS from which 100 are drawn.
// Kinds are model-labelled. Text and labels come from your data file, or from a wording table.
package study

surveys: ["wvs"]: questions: {
	Q1: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q2: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q3: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q4: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q5: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q6: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q18: {kind: "nominal", codes: [1, 2]}
	Q19: {kind: "nominal", codes: [1, 2]}
	Q20: {kind: "nominal", codes: [1, 2]}
	Q21: {kind: "nominal", codes: [1, 2]}
	Q22: {kind: "nominal", codes: [1, 2]}
	Q23: {kind: "nominal", codes: [1, 2]}
	Q24: {kind: "nominal", codes: [1, 2]}
	Q25: {kind: "nominal", codes: [1, 2]}
	Q26: {kind: "nominal", codes: [1, 2]}
	Q27: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q28: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q29: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q30: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q31: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q32: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q33: {kind: "ordinal", codes: [1, 2, 3, 4, 5]}
	Q34: {kind: "ordinal", codes: [1, 2, 3, 4, 5]}
	Q35: {kind: "ordinal", codes: [1, 2, 3, 4, 5]}
	Q36: {kind: "ordinal", codes: [1, 2, 3, 4, 5]}
	Q37: {kind: "ordinal", codes: [1, 2, 3, 4, 5]}
	Q38: {kind: "ordinal", codes: [1, 2, 3, 4, 5]}
	Q39: {kind: "ordinal", codes: [1, 2, 3, 4, 5]}
	Q40: {kind: "ordinal", codes: [1, 2, 3, 4, 5]}
	Q41: {kind: "ordinal", codes: [1, 2, 3, 4, 5]}
	Q42: {kind: "nominal", codes: [1, 2, 3]}
	Q43: {kind: "ordinal", codes: [1, 2, 3]}
	Q44: {kind: "ordinal", codes: [1, 2, 3]}
	Q45: {kind: "ordinal", codes: [1, 2, 3]}
	Q46: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q48: {kind: "rating", min: 1, max: 10}
	Q57: {kind: "nominal", codes: [1, 2]}
	Q58: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q59: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q60: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q61: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q62: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q63: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q65: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q66: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q67: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q68: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q69: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q70: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q71: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q72: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q73: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q74: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q75: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q76: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q77: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q78: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q79: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q80: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q81: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q83: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q84: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q85: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q86: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q87: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q88: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q89: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q90: {kind: "rating", min: 1, max: 10}
	Q106: {kind: "rating", min: 1, max: 10}
	Q107: {kind: "rating", min: 1, max: 10}
	Q108: {kind: "rating", min: 1, max: 10}
	Q109: {kind: "rating", min: 1, max: 10}
	Q110: {kind: "rating", min: 1, max: 10}
	Q111: {kind: "nominal", codes: [1, 2, 3]}
	Q113: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q114: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q115: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q116: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q117: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q119: {kind: "nominal", codes: [1, 2, 3, 4, 0]}
	Q122: {kind: "nominal", codes: [2, 1, 0]}
	Q123: {kind: "nominal", codes: [2, 1, 0]}
	Q124: {kind: "nominal", codes: [2, 1, 0]}
	Q125: {kind: "nominal", codes: [2, 1, 0]}
	Q126: {kind: "nominal", codes: [2, 1, 0]}
	Q127: {kind: "nominal", codes: [2, 1, 0]}
	Q128: {kind: "nominal", codes: [2, 1, 0]}
	Q129: {kind: "nominal", codes: [2, 1, 0]}
	Q131: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q142: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q147: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q148: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q149: {kind: "nominal", codes: [1, 2]}
	Q150: {kind: "nominal", codes: [1, 2]}
	Q158: {kind: "rating", min: 1, max: 10}
	Q159: {kind: "rating", min: 1, max: 10}
	Q160: {kind: "rating", min: 1, max: 10}
	Q161: {kind: "rating", min: 1, max: 10}
	Q162: {kind: "rating", min: 1, max: 10}
	Q163: {kind: "rating", min: 1, max: 10}
	Q164: {kind: "rating", min: 1, max: 10}
	Q165: {kind: "nominal", codes: [1, 2]}
	Q166: {kind: "nominal", codes: [1, 2]}
	Q167: {kind: "nominal", codes: [1, 2]}
	Q168: {kind: "nominal", codes: [1, 2]}
	Q169: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q170: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q173: {kind: "nominal", codes: [1, 2, 3]}
	Q174: {kind: "nominal", codes: [1, 2]}
	Q175: {kind: "nominal", codes: [1, 2]}
	Q176: {kind: "rating", min: 1, max: 10}
	Q177: {kind: "rating", min: 1, max: 10}
	Q178: {kind: "rating", min: 1, max: 10}
	Q179: {kind: "rating", min: 1, max: 10}
	Q180: {kind: "rating", min: 1, max: 10}
	Q181: {kind: "rating", min: 1, max: 10}
	Q182: {kind: "rating", min: 1, max: 10}
	Q183: {kind: "rating", min: 1, max: 10}
	Q184: {kind: "rating", min: 1, max: 10}
	Q185: {kind: "rating", min: 1, max: 10}
	Q186: {kind: "rating", min: 1, max: 10}
	Q187: {kind: "rating", min: 1, max: 10}
	Q188: {kind: "rating", min: 1, max: 10}
	Q189: {kind: "rating", min: 1, max: 10}
	Q190: {kind: "rating", min: 1, max: 10}
	Q191: {kind: "rating", min: 1, max: 10}
	Q192: {kind: "rating", min: 1, max: 10}
	Q193: {kind: "rating", min: 1, max: 10}
	Q194: {kind: "rating", min: 1, max: 10}
	Q195: {kind: "rating", min: 1, max: 10}
	Q199: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q234: {kind: "ordinal", codes: [1, 2, 3, 4]}
	Q240: {kind: "rating", min: 1, max: 10}
	Q241: {kind: "rating", min: 1, max: 10, missing: [0]}
	Q242: {kind: "rating", min: 1, max: 10, missing: [0]}
	Q243: {kind: "rating", min: 1, max: 10, missing: [0]}
	Q244: {kind: "rating", min: 1, max: 10, missing: [0]}
	Q245: {kind: "rating", min: 1, max: 10, missing: [0]}
	Q246: {kind: "rating", min: 1, max: 10, missing: [0]}
	Q247: {kind: "rating", min: 1, max: 10, missing: [0]}
	Q248: {kind: "rating", min: 1, max: 10, missing: [0]}
	Q249: {kind: "rating", min: 1, max: 10, missing: [0]}
	Q250: {kind: "rating", min: 1, max: 10}
	Q259: {kind: "ordinal", codes: [1, 2, 3, 4]}
}
