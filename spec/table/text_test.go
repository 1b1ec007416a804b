package table

import (
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"
)

func TestAnotherScriptIsNotReadAsWesternLetters(t *testing.T) {
	for word, e := range map[string]encoding.Encoding{
		"пол": charmap.Windows1251, "Γυναίκα": charmap.Windows1253, "非常同意": simplifiedchinese.GBK, "そう思う": japanese.ShiftJIS,
	} {
		refuses(t, encoded(e, "id,sex\n1,"+word+"\n"), "sex", "row 2, column sex holds bytes that are not text in UTF-8 or a Western")
		refuses(t, encoded(e, "id,"+word+"\n1,2\n"), "", "row 1 holds bytes")
		refuses(t, encoded(e, "StartDate,Q1\nStart Date,"+word+"\nx,1\n"), "Q1", "the heading of column Q1 holds bytes")

		file := orFail(Open(saved(t, encoded(e, "id,remark\n1,"+word+"\n")), []string{"id"}))
		if err := file.Scan([]int{0}, func(int, [][]byte) error { return nil }); err != nil {
			t.Errorf("beside an unwanted %s: %v", word, err)
		}
		file.Close()
	}
	for _, text := range []string{"Não há opção", "Það þýðir já", "€€€", "«\u00a0Été\u00a0»", "Größe"} {
		reads(t, encoded(charmap.Windows1252, "id,say\n1,"+text+"\n"), "say", "id|say/1|"+text)
	}
}
