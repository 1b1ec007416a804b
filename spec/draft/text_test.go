package draft

import "testing"

func TestAPatternIsCompiledOnFirstUse(t *testing.T) {
	broken := pattern("(")
	defer func() {
		if recover() == nil {
			t.Error("a broken pattern compiled")
		}
	}()
	broken()
}
