package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// command is a program to measure.
type command struct {
	program string
	args    []string
	dir     string
	prints  string // what the start of its output must hold, so that a quick failure is not timed
	fresh   string // a file to remove before each run
}

type cost struct {
	wall, cpu time.Duration
	peak      int64 // bytes, or 0 where it is not known
}

// measure gives each command's median run, with the highest peak of all. It runs the commands in
// turn, so that a change in the machine's load falls on all of them.
func measure(runs int, commands ...command) ([]cost, error) {
	samples := make([][]cost, len(commands))
	for range runs {
		for i, c := range commands {
			sample, err := c.run()
			if err != nil {
				return nil, fmt.Errorf("%s %s: %w", c.program, c.args[0], err)
			}
			samples[i] = append(samples[i], sample)
		}
	}
	costs := make([]cost, len(commands))
	for i, all := range samples {
		slices.SortFunc(all, func(a, b cost) int { return int(a.wall - b.wall) })
		costs[i] = all[runs/2]
		for _, sample := range all {
			costs[i].peak = max(costs[i].peak, sample.peak)
		}
	}
	return costs, nil
}

func (c command) run() (cost, error) {
	if c.fresh != "" {
		if err := os.Remove(c.fresh); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return cost{}, err
		}
	}
	var stdout, stderr firstBytes
	process := exec.CommandContext(context.Background(), c.program, c.args...)
	process.Dir, process.Stdout, process.Stderr = c.dir, &stdout, &stderr
	start := time.Now()
	err := process.Run()
	wall, state := time.Since(start), process.ProcessState
	const unearnedMerges = 1
	if err != nil && (state == nil || state.ExitCode() != unearnedMerges || c.prints == "") {
		return cost{}, fmt.Errorf("%w\n%s", err, stderr)
	}
	if !bytes.Contains(stdout, []byte(c.prints)) {
		return cost{}, fmt.Errorf("its output lacks %q:\n%s", c.prints, stdout)
	}
	return cost{wall: wall, cpu: state.UserTime() + state.SystemTime(), peak: peakMemory(state)}, nil
}

// firstBytes keeps the start of a stream.
type firstBytes []byte

func (f *firstBytes) Write(p []byte) (int, error) {
	*f = append(*f, p[:min(len(p), 4096-len(*f))]...)
	return len(p), nil
}

func version(program string) (string, error) {
	output, err := exec.CommandContext(context.Background(), program, "--version").Output()
	if err != nil {
		return "", fmt.Errorf("the benchmark needs %s: %w", program, err)
	}
	return strings.TrimSpace(string(output)), nil
}
