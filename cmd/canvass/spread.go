package main

import (
	"context"

	"github.com/spf13/pflag"

	"example.com/canvass/internal/mistake"
	"example.com/canvass/runner"
	"example.com/canvass/runner/slurm"
)

// spreading is how `run` is split over processes, if it is.
type spreading struct {
	flags           *pflag.FlagSet
	shard, preamble string
	slurm           int
}

func spreadFlags(flags *pflag.FlagSet, options *runner.Options) *spreading {
	s := &spreading{flags: flags}
	flags.StringVar(&s.shard, "shard", "", "buy only share `I/N` of the missing replies, and compute no results")
	flags.StringVar(&options.Account, "account", "", "with --shard: keep what is spent in `FILE`, so that --budget holds over restarts")
	flags.IntVar(&s.slurm, "slurm", 0, "submit `N` shards and a scoring job to Slurm, and wait for them")
	flags.StringVar(&s.preamble, "preamble", "", "with --slurm: the `FILE` that starts each shard's batch script")
	return s
}

func (s *spreading) run(ctx context.Context, options runner.Options) (result *runner.Result, err error) {
	sharded, onSlurm := s.flags.Changed("shard"), s.flags.Changed("slurm")
	switch {
	case sharded && onSlurm, (sharded || onSlurm) && options.Offline:
		return nil, mistake.New("give only one of --shard, --slurm and --offline")
	case options.Account != "" && !sharded, s.preamble != "" && !onSlurm:
		return nil, mistake.New("--account goes with --shard, and --preamble with --slurm")
	case onSlurm && (s.slurm < 1 || s.slurm > runner.MaxShards):
		return nil, mistake.New("--slurm takes a number of shards from 1 to %d, not %d", runner.MaxShards, s.slurm)
	case onSlurm:
		return slurm.Run(ctx, options, s.slurm, s.preamble)
	case !sharded:
		return runner.Run(ctx, options)
	}
	if options.Shard, err = runner.ParseShard(s.shard); err != nil {
		return nil, err
	}
	if result, err = runner.Run(ctx, options); err == nil {
		options.Events.Note("This shard is done. When all are, run without --shard for the results.")
	}
	return result, err
}
