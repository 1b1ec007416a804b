package survey

// Nominal questions have choices in no order.
const Nominal Kind = "nominal"

type nominal struct{ ordinal }

func (nominal) ordered() bool { return false }
