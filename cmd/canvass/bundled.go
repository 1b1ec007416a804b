package main

import (
	"context"

	"example.com/canvass/plugins/anthropic"
	"example.com/canvass/plugins/baseline"
	"example.com/canvass/plugins/gemini"
	"example.com/canvass/plugins/host"
	"example.com/canvass/plugins/openai"
	"example.com/canvass/plugins/sdk"
	"example.com/canvass/spec"
)

var bundled = []host.Bundled{
	{Name: "openai", Serve: func() { sdk.ServeModel(openai.Open) }, Key: "OPENAI_API_KEY", KeyHost: "api.openai.com"},
	{Name: "gemini", Serve: func() { sdk.ServeModel(gemini.Open) }, Key: "GEMINI_API_KEY", KeyHost: gemini.APIHost, Login: gemini.Login},
	{Name: "anthropic", Serve: func() { sdk.ServeModel(anthropic.Open) }, Key: "ANTHROPIC_API_KEY", KeyHost: anthropic.APIHost},
	{Name: "marginals", Serve: serveBaselines, Baseline: true},
	{Name: "copula", Serve: serveBaselines, Baseline: true},
	{Name: "lca", Serve: serveBaselines, Baseline: true},
	{Name: "sequential", Serve: serveBaselines, Baseline: true},
}

// cautions asks the openai plugin's package, since the protocol carries no advice.
func cautions(m *spec.Model, logprobs bool) []string {
	if m.Plugin != "openai" {
		return nil
	}
	sample := sdk.Request{Temperature: m.Temperature, TopP: m.TopP, Reasoning: m.Reasoning}
	if m.TopK != nil {
		sample.TopK = new(int(*m.TopK))
	}
	if logprobs {
		sample.Choices = []string{"1", "2"}
	}
	config := sdk.Config{Model: m.Model, Options: m.Access.Options, Params: m.Params, Samples: []sdk.Request{sample}}
	if len(m.Access.URLs) > 0 {
		config.URL = m.Access.URLs[0]
	}
	return openai.Cautions(config)
}

func serveBaselines() {
	byName := map[string]sdk.Baseline{"marginals": baseline.Marginals, "copula": baseline.Copula, "lca": baseline.LCA, "sequential": baseline.Sequential}
	sdk.ServeBaseline(func(ctx context.Context, task sdk.Task) (sdk.Sample, error) {
		return byName[host.CalledAs(ctx)](ctx, task)
	})
}

// serveBundled reports whether this process was started to be a plugin, and has been one.
func serveBundled(args []string) bool {
	if len(args) != 2 || args[0] != host.ServeArgument {
		return false
	}
	plugin := (&host.Host{Bundled: bundled}).Bundle(args[1])
	if plugin != nil {
		plugin.Serve()
	}
	return plugin != nil
}
