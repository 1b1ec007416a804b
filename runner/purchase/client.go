package purchase

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"slices"

	"example.com/canvass/plugins/host"
	"example.com/canvass/plugins/sdk/wire"
	"example.com/canvass/runner/dispatch"
	"example.com/canvass/spec"
)

// A Client calls one model, reached one way. Its arms share its plugin processes and its limits.
type Client struct {
	Name   string
	Model  *spec.Model
	Needs  []Need
	Stored int    // replies that the model has given in earlier runs
	Served string // the model that the provider named for most of them

	// Set by Inspect.
	Local           bool
	Routes          []string // where prompts and keys go, such as "OPENAI_API_KEY -> api.openai.com"
	Destinations    []string // the same without the keys
	lacksKey        bool
	samples         []*wire.Request
	countsMaxTokens bool
	cache           cache

	host *host.Host
}

// Clients groups needs by who serves them.
func Clients(h *host.Host, needs []Need) []*Client {
	var clients []*Client
	byModel, byIdentity := map[*spec.Model]*Client{}, map[string]*Client{}
	for _, need := range needs {
		if byModel[need.Model] == nil {
			identity := clientOf(need.Model)
			if byIdentity[identity] == nil {
				clients = append(clients, &Client{Name: need.Name, Model: need.Model, host: h})
				byIdentity[identity] = clients[len(clients)-1]
			}
			byModel[need.Model] = byIdentity[identity]
		}
		byModel[need.Model].Needs = append(byModel[need.Model].Needs, need)
	}
	return clients
}

// clientOf is equal for the arms that one client serves.
func clientOf(arm *spec.Model) string {
	model := *arm
	model.Sampling, model.Surveys, model.Note = spec.Sampling{}, nil, ""
	identity, _ := json.Marshal(model)
	return string(identity)
}

func (c *Client) addresses() []string {
	if len(c.Model.Access.URLs) == 0 {
		return []string{""}
	}
	return c.Model.Access.URLs
}

// login names what the plugin signs in with in place of a key, if anything.
func (c *Client) login() string {
	if bundled := c.host.Bundle(c.Model.Plugin); bundled != nil && bundled.Login != nil {
		return bundled.Login(c.Model.Access.Options)
	}
	return ""
}

// keyEnv returns the variable whose key goes to an address. A provider's usual key goes only to that
// provider, unless the study says otherwise.
func (c *Client) keyEnv(address string) string {
	bundled := c.host.Bundle(c.Model.Plugin)
	if c.Model.Access.KeyEnv != "" || bundled == nil || c.login() != "" {
		return c.Model.Access.KeyEnv
	}
	if parsed, err := url.Parse(address); address == "" || err == nil && parsed.Scheme == "https" && parsed.Host == bundled.KeyHost {
		return bundled.Key
	}
	return ""
}

// replicas returns a way to start the plugin for each address.
func (c *Client) replicas() (replicas []dispatch.Connect) {
	m := c.Model
	for _, address := range c.addresses() {
		replicas = append(replicas, func(ctx context.Context) (*host.Model, error) {
			return c.host.OpenModel(ctx, m.Plugin, &wire.ModelConfig{
				Model: m.Model, Revision: m.Revision, ParamsJson: string(m.Params), Samples: c.samples,
				Url: address, KeyEnv: c.keyEnv(address), OptionsJson: string(m.Access.Options),
				Concurrency:    uint32(dispatch.Concurrency(m.Access)),
				TimeoutSeconds: m.Access.TimeLimit().Seconds(),
				Service:        cmp.Or(m.Access.Service, "standard"),
			}, m.Access.Env)
		})
	}
	return replicas
}

// Reserved returns how much of a budget the calls in flight hold, if as many go out as may.
func (c *Client) Reserved(estimate Estimate) float64 {
	if c.Model.Access.Service == wire.Batch {
		// The fullest round asks about a tenth of an interview, or all of one that has few pages.
		if slices.ContainsFunc(c.Needs, func(need Need) bool { return need.Script.PageSize > 0 && need.Script.Calls() < 10 }) {
			return estimate.WorstCall * float64(estimate.Calls)
		}
		return estimate.WorstCall * float64(estimate.Calls) / 10
	}
	return estimate.WorstCall * float64(min(estimate.Calls, dispatch.Concurrency(c.Model.Access)))
}

// NeedsConsent reports whether calling the model could cost money or send a key.
func (c *Client) NeedsConsent() bool {
	price := c.Model.Price
	return !c.Local || price != nil && price.Input+price.Output > 0
}

func (c *Client) blame(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("model %s: %w", c.Name, err)
}
