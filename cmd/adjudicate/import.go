package main

import (
	"fmt"
	"time"

	"adjudicate/cmd/internal/github"
	"adjudicate/cmd/internal/importer"
	"adjudicate/cmd/internal/store"
	"adjudicate/schema"
)

type importCommand struct {
	Files     []string         `arg:"" name:"file" help:"Saved output of gh or of GitHub's API. - is standard input."`
	Output    string           `short:"o" placeholder:"FILE" help:"Write the snapshot here, and not to standard output."`
	Repo      string           `short:"R" placeholder:"OWNER/NAME" help:"The repository, where no address in the files names it."`
	PR        int              `name:"pr" placeholder:"NUMBER" help:"The pull request, where the files name none or several."`
	Head      string           `placeholder:"SHA" help:"The head commit in full, where the files do not name it."`
	Author    string           `placeholder:"LOGIN" help:"The author of the pull request, where the files do not name them."`
	FetchedAt string           `placeholder:"TIME" help:"When the files were saved, such as 2026-09-28T09:00:00Z. By default the latest time in them."`
	Complete  []schema.Surface `placeholder:"SURFACE" help:"Vouch that the files hold all of a surface, such as reviews or threads, where they cannot prove it."`
}

func (importCommand) Help() string {
	return "Standard error says what each file gave, and what the files cannot prove.\n\n" +
		"Example:\n\n  adjudicate import examples/gh/view.json examples/gh/threads.json | adjudicate -"
}

func (c *importCommand) Run(env *environment) error {
	options, err := c.options(env)
	if err != nil {
		return err
	}
	files, err := c.read(env)
	if err != nil {
		return err
	}
	snapshot, report, err := importer.Import(files, options)
	if err != nil {
		return err
	}
	encoded, err := schema.EncodeSnapshot(snapshot)
	if err != nil {
		return fmt.Errorf("the files make no valid snapshot: %w", err)
	}
	if err := c.write(env, encoded); err != nil {
		return err
	}
	env.warn(report.String())
	return nil
}

func (c *importCommand) options(env *environment) (options importer.Options, err error) {
	options = importer.Options{Number: c.PR, Head: c.Head, Author: c.Author, Complete: c.Complete, Now: env.now().Truncate(time.Second)}
	if c.Repo != "" {
		if options.Repo, err = github.ParseRepo(c.Repo); err != nil {
			return options, fmt.Errorf("--repo: %w", err)
		}
	}
	if c.FetchedAt != "" {
		if options.FetchedAt, err = time.Parse(time.RFC3339, c.FetchedAt); err != nil {
			return options, fmt.Errorf("--fetched-at: expected a time with its zone, such as 2026-09-28T09:00:00Z, found %q", c.FetchedAt)
		}
	}
	return options, nil
}

func (c *importCommand) read(env *environment) ([]importer.File, error) {
	var files []importer.File
	for _, path := range c.Files {
		if env.files().Overwrites(c.Output, path) {
			return nil, fmt.Errorf("-o %s would overwrite the input %s; choose another name", c.Output, displayName(path))
		}
		content, err := env.readFile(path)
		if err != nil {
			return nil, err
		}
		files = append(files, importer.File{Name: displayName(path), Content: content})
	}
	return files, nil
}

func (c *importCommand) write(env *environment, snapshot []byte) error {
	if c.Output == "" || c.Output == standardInput {
		return env.print(snapshot)
	}
	if err := store.WriteFile(c.Output, snapshot); err != nil {
		return ioFailure(err)
	}
	return nil
}
