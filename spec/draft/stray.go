package draft

import "slices"

// This file makes missing the few cells that fit no point of a scale of numbers.

// takeFractions keeps a scale of whole numbers from being lost to the odd 7.5.
func (v *variable) takeFractions() {
	isFraction := func(x value) bool { return x.isNumber && !isWhole(x) && x.label == "" }
	people := 0
	for _, x := range v.answers {
		if isFraction(x) {
			people += x.people
		}
	}
	if v.overflow || people > max(1, v.answered()/50) {
		return
	}
	for _, x := range v.take(isFraction) {
		v.check(aboutStrays, "%s, first in row %d, is no whole number and counts as no answer", x.code, x.row)
	}
}

// takeAboveTen does so for the odd 88 or 810. A count thins out, where many choose the top of a scale.
func (v *variable) takeAboveTen() {
	isAbove := func(x value) bool { return x.number > 10 && x.label == "" }
	above, top := 0, 0
	for _, x := range v.answers {
		if isAbove(x) {
			above += x.people
		} else if x.code == "10" {
			top = x.people
		}
	}
	if 20*above <= top && !v.overflow && !howMany().MatchString(inEnglish(v.text)) && count(v.answers, isNumber)-count(v.answers, isAbove) > 6 {
		for _, x := range v.take(isAbove) {
			v.check(aboutStrays, "%s is above the scale and counts as no answer", v.cite(x))
		}
	}
}

// takeSlips makes missing the likes of one person's 14 in a set of items that run from 1 to 5.
func takeSlips(items []*variable) {
	var tops []float64
	for _, v := range items {
		if !all(v.answers, isWhole) {
			return
		}
		tops = append(tops, v.answers[len(v.answers)-1].number)
	}
	slices.Sort(tops)
	if len(items) < 5 || tops[len(tops)/4] != tops[len(tops)/2] {
		return
	}
	top := tops[len(tops)/2]
	isSlip := func(x value) bool { return !isCommon(x) && x.label == "" && x.number >= 2*top && x.number > 9 }
	for _, v := range items {
		// An item with other answers above the scale has another, as an age has.
		if v.answered() <= 2*fewPeople || count(v.answers, isSlip) > 2 || !all(without(v.answers, isSlip), func(x value) bool { return x.number <= top }) {
			continue
		}
		for _, x := range v.take(isSlip) {
			v.check(aboutStrays, "%s is far above the scale of the items like this one, and counts as no answer", v.cite(x))
		}
	}
}
