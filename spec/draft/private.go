package draft

import (
	"slices"
	"strings"

	"example.com/canvass/spec/table"
)

// A study is shared where its data is not, so it holds no e-mail address, phone number or device id, nor a column of names.

const (
	emailAddress = `[\pL\d._%+-]+@[\pL\d-]+(\.[\pL\d-]+)*\.\pL{2,}`
	phoneNumber  = `\B\+\d([ ().-]{0,2}\d){7,14}\b|(\(\d{3}\) ?|\b\d{3}[.-])\d{3}[.-]\d{4}\b|\b\d{3} \d{3} \d{4}\b|\b0[1-9]\d{1,3}[ -]\d{3,4}[ -]?\d{3,4}\b`
	deviceID     = `\b[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}\b|\b([\da-f]{2}:){5}[\da-f]{2}\b|\b(collect|uuid|imei):\w+`
)

var (
	contact = pattern(`(?i)` + emailAddress + `|` + phoneNumber + `|` + deviceID)
	// No code of an answer is so long.
	longCode   = pattern(`^(?i:\d{9,}|[\da-f]{16,}|(\d{1,3}\.){3}\d{1,3})$`)
	dialled    = pattern(`^\+?([ ()./-]*\d){6,}$`)
	phoneName  = pattern(`\b((tele)?phone|mobile|cell|contact|whats ?app|fax) ?(number|num|no|nr)\b|\b((tele|cell)?phone|mobile|tel|msisdn)$`)
	deviceName = pattern(`\b((device|subscriber|android|advertising|sim|tablet) ?(id|serial)|imei|imsi|udid|idfa|(mac|ip) ?address)\b`)
)

func isNamed(column table.Column, matches func(string) bool) bool {
	return matches(spaced(column.Name)) || matches(spaced(column.Label))
}

func namesDevice(column table.Column) bool {
	return isNamed(column, deviceName().MatchString) && !strings.Contains(column.Name+column.Label, "?")
}

// A header that asks for a person's name or address has one of the first words, and no others than the second.
const (
	nameWords = "name/names/surname/firstname/lastname/fullname/username/address/nombre/nombres/apellido/apellidos/nome/sobrenome/cognome/nom/prénom/vorname/nachname/" +
		"naam/nama/imię/nazwisko/soyad/soyadı/имя/фамилия/фио/الاسم/姓名/氏名/名前/이름/성명"
	aroundName = "q/please/enter/write/provide/what/is/s/your/the/of/and/or/optional/first/last/middle/full/given/family/home/street/line/postal/mailing/" +
		"respondent/participant/student/employee/patient/child/enumerator/interviewer/completo/complet/lengkap/y/e/et/i/su/tu/seu/votre/ihr/ваше/adı"
)

// asksName passes over "Name a brand" and "Name of your school".
func asksName(header string) bool {
	words := slices.DeleteFunc(strings.Fields(header), func(word string) bool { return spells(aroundName, word) })
	return len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool { return !spells(nameWords, word) })
}

// mayNamePeople passes over a scale or codes under such a header.
func (v *variable) mayNamePeople() bool {
	isText := func(x value) bool { return isWorded(x) && len(x.words()) > 2 && !isStock(x) }
	return isNamed(v.Column, asksName) && slices.ContainsFunc(v.answers, isText) && places(v.answers) == nil
}

// holdsDetails reports whether declaring a column would write such a detail. One cell is enough, since a study
// must list every value as a choice or as missing.
func (v *variable) holdsDetails() bool {
	isPhone := isNamed(v.Column, phoneName().MatchString)
	long := count(v.answers, func(x value) bool {
		return x.label == "" && longCode().MatchString(x.code) && !strings.HasPrefix(x.code, "9999999")
	})
	isAmount := all(v.answers, isNumber) && len(v.answers) > 12 && 2*long < len(v.answers)
	return namesDevice(v.Column) || contact().MatchString(v.Name) || long > 0 && !isAmount ||
		slices.ContainsFunc(slices.Concat(v.answers, v.missing), func(x value) bool {
			return contact().MatchString(x.code) || contact().MatchString(x.label) || isPhone && dialled().MatchString(x.seen())
		})
}

// redact takes such details out of a question's text or a column's name.
func redact(text string) string { return contact().ReplaceAllString(text, "[removed]") }
