// The 149 questions of ANES from which 100 are drawn. The list is ours: the paper's is not published.
// Kinds are model-labelled. Text and labels come from your data file, or from a wording table.
package study

surveys: ["anes"]: questions: {
	VCF0205: {kind: "rating", min: 0, max: 97, missing: [98, 99]}
	VCF0206: {kind: "rating", min: 0, max: 97, missing: [98, 99]}
	VCF0207: {kind: "rating", min: 0, max: 97, missing: [98, 99]}
	VCF0209: {kind: "rating", min: 0, max: 97, missing: [98, 99]}
	VCF0210: {kind: "rating", min: 0, max: 97, missing: [98, 99]}
	VCF0211: {kind: "rating", min: 0, max: 97, missing: [98, 99]}
	VCF0212: {kind: "rating", min: 0, max: 97, missing: [98, 99]}
	VCF0214: {kind: "rating", min: 0, max: 97, missing: [98, 99]}
	VCF0217: {kind: "rating", min: 0, max: 97, missing: [98, 99]}
	VCF0218: {kind: "rating", min: 0, max: 97, missing: [98, 99]}
	VCF0224: {kind: "rating", min: 0, max: 97, missing: [98, 99]}
	VCF0227: {kind: "rating", min: 0, max: 97, missing: [98, 99]}
	VCF0228: {kind: "rating", min: 0, max: 97, missing: [98, 99]}
	VCF0232: {kind: "rating", min: 0, max: 97, missing: [98, 99]}
	VCF0233: {kind: "rating", min: 0, max: 97, missing: [98, 99]}
	VCF0234: {kind: "rating", min: 0, max: 97, missing: [98, 99]}
	VCF0253: {kind: "rating", min: 0, max: 97, missing: [98, 99]}
	VCF0310: {kind: "ordinal", codes: [1, 2, 3], missing: [0, 9]}
	VCF0374: {kind: "nominal", codes: [1, 5], missing: [8, 9]}
	VCF0380: {kind: "nominal", codes: [1, 5], missing: [8, 9]}
	VCF0386: {kind: "nominal", codes: [1, 5], missing: [8, 9]}
	VCF0392: {kind: "nominal", codes: [1, 5], missing: [8, 9]}
	VCF0424: {kind: "rating", min: 0, max: 97, missing: [98, 99]}
	VCF0425: {kind: "rating", min: 0, max: 97, missing: [98, 99]}
	VCF0426: {kind: "rating", min: 0, max: 97, missing: [98, 99]}
	VCF0427: {kind: "rating", min: 0, max: 97, missing: [98, 99]}
	VCF0428: {kind: "rating", min: 0, max: 97, missing: [98, 99]}
	VCF0451: {kind: "ordinal", codes: [1, 2, 3, 4], missing: [0, 8]}
	VCF0475: {kind: "nominal", codes: [1, 5], missing: [8, 9]}
	VCF0481: {kind: "nominal", codes: [1, 5], missing: [8, 9]}
	VCF0487: {kind: "nominal", codes: [1, 5], missing: [8, 9]}
	VCF0493: {kind: "nominal", codes: [1, 5], missing: [8, 9]}
	VCF0501: {kind: "nominal", codes: [1, 2], missing: [0, 9]}
	VCF0502: {kind: "nominal", codes: [1, 2, 9], missing: [0]}
	VCF0503: {kind: "ordinal", codes: [1, 2, 3, 4, 5, 6, 7], missing: [0, 8]}
	VCF0504: {kind: "ordinal", codes: [1, 2, 3, 4, 5, 6, 7], missing: [0, 8]}
	VCF0605: {kind: "nominal", codes: [1, 2], missing: [0, 9]}
	VCF0606: {kind: "ordinal", codes: [1, 2, 3], missing: [0, 9]}
	VCF0609: {kind: "ordinal", codes: [1, 3, 2], missing: [0, 9]}
	VCF0613: {kind: "ordinal", codes: [1, 3, 2], missing: [0, 9]}
	VCF0624: {kind: "ordinal", codes: [1, 2, 3], missing: [0, 9]}
	VCF0700: {kind: "nominal", codes: [1, 2, 7], missing: [8, 9]}
	VCF0702: {kind: "nominal", codes: [1, 2], missing: [0]}
	VCF0703: {kind: "nominal", codes: [1, 2, 3], missing: [0]}
	VCF0704: {kind: "nominal", codes: [1, 2], missing: [0, 3]}
	VCF0707: {kind: "nominal", codes: [1, 2], missing: [0]}
	VCF0708: {kind: "nominal", codes: [1, 2], missing: [0]}
	VCF0713: {kind: "nominal", codes: [1, 2, 4, 9], missing: [0, 3]}
	VCF0717: {kind: "nominal", codes: [1, 2], missing: [0]}
	VCF0718: {kind: "nominal", codes: [1, 2], missing: [0]}
	VCF0719: {kind: "nominal", codes: [1, 2], missing: [0]}
	VCF0720: {kind: "nominal", codes: [1, 2], missing: [0]}
	VCF0721: {kind: "nominal", codes: [1, 2], missing: [0]}
	VCF0806: {kind: "rating", min: 1, max: 7, missing: [0, 9]}
	VCF0809: {kind: "rating", min: 1, max: 7, missing: [0, 9]}
	VCF0823: {kind: "nominal", codes: [1, 2], missing: [0, 9]}
	VCF0830: {kind: "rating", min: 1, max: 7, missing: [0, 9]}
	VCF0838: {kind: "ordinal", codes: [1, 2, 3, 4], missing: [0, 9]}
	VCF0839: {kind: "rating", min: 1, max: 7, missing: [0, 9]}
	VCF0842: {kind: "rating", min: 1, max: 7, missing: [0, 9]}
	VCF0843: {kind: "rating", min: 1, max: 7, missing: [0, 9]}
	VCF0846: {kind: "nominal", codes: [1, 2], missing: [0, 8]}
	VCF0850: {kind: "ordinal", codes: [1, 2, 3], missing: [0, 9]}
	VCF0852: {kind: "ordinal", codes: [1, 2, 3, 4, 5], missing: [8, 9]}
	VCF0853: {kind: "ordinal", codes: [1, 2, 3, 4, 5], missing: [8, 9]}
	VCF0867a: {kind: "ordinal", codes: [1, 2, 4, 5], missing: [7, 8, 9]}
	VCF0871: {kind: "ordinal", codes: [1, 2, 3, 4, 5], missing: [0, 8, 9]}
	VCF0872: {kind: "ordinal", codes: [1, 3, 5], missing: [8, 9]}
	VCF0876a: {kind: "ordinal", codes: [1, 2, 4, 5], missing: [7, 9]}
	VCF0878: {kind: "nominal", codes: [1, 2], missing: [8, 9]} // the codebook has 5 for 2; users report 2 in 2024
	VCF0879: {kind: "ordinal", codes: [1, 2, 3, 4, 5], missing: [8, 9]}
	VCF0880a: {kind: "ordinal", codes: [1, 2, 3, 4, 5], missing: [8, 9]}
	VCF0881: {kind: "ordinal", codes: [1, 2, 3], missing: [0, 9]}
	VCF0886: {kind: "ordinal", codes: [1, 2, 3], missing: [8, 9]}
	VCF0888: {kind: "ordinal", codes: [1, 2, 3], missing: [8, 9]}
	VCF0890: {kind: "ordinal", codes: [1, 2, 3], missing: [8, 9]}
	VCF0894: {kind: "ordinal", codes: [1, 2, 3], missing: [8, 9]}
	VCF0991: {kind: "nominal", codes: [1, 5], missing: [0, 8, 9]}
	VCF0992: {kind: "nominal", codes: [1, 5], missing: [8, 9]}
	VCF9005: {kind: "rating", min: 0, max: 97, missing: [98, 99]}
	VCF9009: {kind: "ordinal", codes: [1, 2, 4, 5], missing: [8, 9]}
	VCF9013: {kind: "ordinal", codes: [1, 2, 3, 4, 5], missing: [8, 9]}
	VCF9016: {kind: "ordinal", codes: [1, 2, 3, 4, 5], missing: [8, 9]}
	VCF9017: {kind: "ordinal", codes: [1, 2, 3, 4, 5], missing: [8, 9]}
	VCF9018: {kind: "ordinal", codes: [1, 2, 3, 4, 5], missing: [8, 9]}
	VCF9025: {kind: "nominal", codes: [1, 2, 3], missing: [0, 9]}
	VCF9028: {kind: "nominal", codes: [1, 2, 3], missing: [8, 9]}
	VCF9029: {kind: "nominal", codes: [1, 3], missing: [8, 9]}
	VCF9039: {kind: "ordinal", codes: [1, 2, 3, 4, 5], missing: [8, 9]}
	VCF9040: {kind: "ordinal", codes: [1, 2, 3, 4, 5], missing: [8, 9]}
	VCF9041: {kind: "ordinal", codes: [1, 2, 3, 4, 5], missing: [8, 9]}
	VCF9042: {kind: "ordinal", codes: [1, 2, 3, 4, 5], missing: [8, 9]}
	VCF9045: {kind: "ordinal", codes: [1, 3, 5], missing: [8, 9]}
	VCF9047: {kind: "ordinal", codes: [1, 2, 3], missing: [7, 8, 9]}
	VCF9049: {kind: "ordinal", codes: [1, 2, 3], missing: [7, 8, 9]}
	VCF9056: {kind: "rating", min: 0, max: 100, missing: [990, 996, 997, 998, 999]}
	VCF9057: {kind: "rating", min: 0, max: 100, missing: [990, 996, 997, 998, 999]}
	VCF9084: {kind: "rating", min: 1, max: 7, missing: [0, 8, 9]}
	VCF9085: {kind: "rating", min: 1, max: 7, missing: [0, 8, 9]}
	VCF9086: {kind: "rating", min: 1, max: 7, missing: [0, 8, 9]}
	VCF9087: {kind: "rating", min: 1, max: 7, missing: [0, 8, 9]}
	VCF9088: {kind: "ordinal", codes: [1, 2, 3, 4, 5, 6, 7], missing: [0, 8, 9]}
	VCF9092: {kind: "rating", min: 1, max: 7, missing: [0, 8, 9]}
	VCF9093: {kind: "rating", min: 1, max: 7, missing: [0, 8, 9]}
	VCF9094: {kind: "rating", min: 1, max: 7, missing: [0, 8, 9]}
	VCF9095: {kind: "rating", min: 1, max: 7, missing: [0, 8, 9]}
	VCF9096: {kind: "ordinal", codes: [1, 2, 3, 4, 5, 6, 7], missing: [0, 8, 9]}
	VCF9131: {kind: "nominal", codes: [1, 2], missing: [8, 9]}
	VCF9201: {kind: "rating", min: 0, max: 10}
	VCF9202: {kind: "rating", min: 0, max: 10}
	VCF9205: {kind: "nominal", codes: [1, 2, 3], missing: [7]}
	VCF9206: {kind: "nominal", codes: [1, 2, 3]}
	VCF9207: {kind: "rating", min: 0, max: 10}
	VCF9208: {kind: "rating", min: 0, max: 10}
	VCF9209: {kind: "ordinal", codes: [1, 2, 3, 4, 5]}
	VCF9210: {kind: "ordinal", codes: [1, 2, 3, 4, 5]}
	VCF9211: {kind: "ordinal", codes: [1, 2, 3, 4, 5]}
	VCF9212: {kind: "ordinal", codes: [1, 2, 3, 4, 5]}
	VCF9213: {kind: "ordinal", codes: [1, 2, 3, 4, 5]}
	VCF9214: {kind: "ordinal", codes: [1, 2, 3, 4, 5]}
	VCF9215: {kind: "ordinal", codes: [1, 2, 3, 4, 5]}
	VCF9216: {kind: "ordinal", codes: [1, 2, 3, 4, 5]}
	VCF9217: {kind: "nominal", codes: [1, 2]}
	VCF9222: {kind: "nominal", codes: [1, 2]}
	VCF9223: {kind: "ordinal", codes: [1, 2, 3, 4]}
	VCF9225: {kind: "ordinal", codes: [1, 2, 3]}
	VCF9229: {kind: "ordinal", codes: [1, 2, 3]}
	VCF9231: {kind: "nominal", codes: [1, 2]}
	VCF9236: {kind: "nominal", codes: [1, 2]}
	VCF9245: {kind: "ordinal", codes: [1, 2, 3, 4, 5]}
	VCF9246: {kind: "nominal", codes: [1, 2, 3]}
	VCF9247: {kind: "nominal", codes: [1, 2, 3], missing: [4]}
	VCF9248: {kind: "nominal", codes: [1, 2, 3]}
	VCF9249: {kind: "nominal", codes: [1, 2, 3]}
	VCF9250: {kind: "rating", min: 1, max: 5}
	VCF9251: {kind: "ordinal", codes: [1, 2, 3, 4, 5]}
	VCF9252: {kind: "ordinal", codes: [1, 2, 3, 4, 5]}
	VCF9255: {kind: "ordinal", codes: [1, 2, 3, 4]}
	VCF9256: {kind: "nominal", codes: [1, 2]}
	VCF9258: {kind: "nominal", codes: [1, 2]}
	VCF9259: {kind: "ordinal", codes: [1, 2, 3, 4, 5]}
	VCF9260: {kind: "nominal", codes: [1, 2]}
	VCF9262: {kind: "nominal", codes: [1, 2]}
	VCF9267: {kind: "rating", min: 0, max: 100} // the codebook starts at 1
	VCF9269: {kind: "rating", min: 0, max: 100} // the codebook starts at 1
	VCF9270: {kind: "rating", min: 1, max: 7}
	VCF9271: {kind: "rating", min: 1, max: 7}
	VCF9272: {kind: "rating", min: 1, max: 7}
	VCF9273: {kind: "rating", min: 1, max: 7}
}
