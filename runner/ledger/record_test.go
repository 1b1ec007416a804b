package ledger

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"testing"

	goccy "github.com/goccy/go-json"
)

func TestARecordReadsAsTheStandardLibraryReadsIt(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "n", " ", "é", "日", `\n`, `\"`, `\\`, `\t`, `\u00e9`, `\ud83d\ude00`, `\/`, `\x`, `\`, `"`, "\xff"}
	for range 20000 {
		text := ""
		for range random.IntN(7) {
			text += pieces[random.IntN(len(pieces))]
		}
		line := []byte(`{"respondent":3,"question":"q","prompt":"` + text + `","reply":"2"}`)
		var got, want Record
		err, wantErr := goccy.Unmarshal(line, &got), json.Unmarshal(line, &want)
		if (err == nil) != (wantErr == nil) || err == nil && !reflect.DeepEqual(got, want) {
			t.Fatalf("%s: got %+v and %v, want %+v and %v", line, got, err, want, wantErr)
		}
	}
}
