package gemini

import (
	"cmp"
	"encoding/json"
	"net/http"
	"regexp"
	"time"
)

// A serverError is what a body says went wrong: Google's Status, with the details that matter here.
type serverError struct {
	stated bool // the body has an error field

	Code    int
	Status  string
	Message string // the whole body, if it gives no message
	Details []struct {
		Reason     string                     // of an ErrorInfo
		Metadata   map[string]string          // of an ErrorInfo
		Violations []struct{ QuotaID string } // of a QuotaFailure
		RetryDelay string                     // of a RetryInfo
	}
}

func readServerError(body []byte) (c serverError) {
	// What has another shape is left empty.
	var root struct{ Error *json.RawMessage }
	_ = json.Unmarshal(body, &root)
	if c.stated = root.Error != nil; c.stated {
		_ = json.Unmarshal(*root.Error, &c)
	}
	c.Message = cmp.Or(c.Message, string(body))
	return c
}

func (c serverError) retryDelay() time.Duration {
	for _, detail := range c.Details {
		if delay, err := time.ParseDuration(detail.RetryDelay); err == nil && delay > 0 {
			return delay
		}
	}
	return 0
}

func (c serverError) badKey() bool {
	for _, detail := range c.Details {
		if detail.Reason == "API_KEY_INVALID" {
			return true
		}
	}
	return false
}

// Every quota's message says "check your plan and billing details", and even a day's comes with a
// delay of seconds, so neither tells the end of the money from a rate limit.
var (
	daily   = regexp.MustCompile(`(?i)per[ _]?day`)
	noQuota = regexp.MustCompile(`limit: 0($|[,\s])`)
	noMoney = regexp.MustCompile(`credits are depleted|spending cap`)
)

// exhausted says what to do about a limit that no short wait will lift, or returns "".
func (c serverError) exhausted(status int) string {
	quotas := c.Message
	for _, detail := range c.Details {
		quotas += " " + detail.Metadata["quota_limit"]
		for _, violation := range detail.Violations {
			quotas += " " + violation.QuotaID
		}
	}
	switch {
	case status != http.StatusPaymentRequired && status != http.StatusTooManyRequests:
	case status == http.StatusPaymentRequired, noMoney.MatchString(c.Message):
		return "Add credit or raise the project's spending cap, then run again."
	case noQuota.MatchString(c.Message):
		return "The project has no quota for this model: turn on billing, or choose another model."
	case daily.MatchString(quotas):
		return "The day's quota is used up: run again tomorrow, or raise it."
	}
	return ""
}
