package main

import (
	"errors"
	"fmt"
	"time"

	"adjudicate/cmd/internal/github"
	"adjudicate/cmd/internal/importer"
	"adjudicate/cmd/internal/store"
	"adjudicate/schema"
)

type importCommand struct {
	Files     []string         `arg:"" name:"file" help:"Saved output of gh or of GitHub's API. - is standard input. With --dir, also folders to search."`
	Output    string           `short:"o" placeholder:"FILE" help:"Write the snapshot here, and not to standard output. A merge's snapshot, or a file that is none, is kept as .bak."`
	Dir       string           `placeholder:"DIR" help:"Save a snapshot in this folder for each pull request in the files."`
	Repo      string           `short:"R" placeholder:"OWNER/NAME" help:"The repository, where no address in the files names it."`
	PR        int              `name:"pr" placeholder:"NUMBER" help:"The pull request, where the files name none or several."`
	Head      string           `placeholder:"SHA" help:"The head commit in full, where the files do not name it."`
	Author    string           `placeholder:"LOGIN" help:"The author of the pull request, where the files do not name them."`
	FetchedAt string           `placeholder:"TIME" help:"When the files were saved, such as 2026-09-28T09:00:00Z. By default the latest time in them."`
	Complete  []schema.Surface `placeholder:"SURFACE" help:"Vouch that the files hold all of a surface, such as reviews or threads, where they cannot prove it."`
}

func (importCommand) Help() string {
	return "Standard error says what each file gave, and what the files cannot prove.\n\n" +
		"With --dir it names each file that it cannot use, goes on with the rest, and then exits with status 2.\n\n" +
		"Examples:\n\n  adjudicate import examples/gh/view.json examples/gh/threads.json | adjudicate -\n  adjudicate import --dir snapshots backup"
}

func (c *importCommand) Run(env *environment) error {
	options, err := c.options(env)
	if err != nil {
		return err
	}
	if c.Dir != "" {
		return c.bulk(env, options)
	}
	files, err := c.read(env)
	if err != nil {
		return err
	}
	snapshot, report, err := importer.Import(files, options)
	if err != nil {
		return err
	}
	if err := c.write(env, snapshot); err != nil {
		return err
	}
	env.warn(report.String())
	return nil
}

func (c *importCommand) options(env *environment) (options importer.Options, err error) {
	options = importer.Options{Number: c.PR, Head: c.Head, Author: c.Author, Complete: c.Complete, Now: env.now().Truncate(time.Second)}
	if c.Repo != "" {
		options.Repo, err = github.ParseRepo(c.Repo)
		if err != nil {
			return options, fmt.Errorf("--repo: %w", err)
		}
	}
	if c.FetchedAt != "" {
		options.FetchedAt, err = time.Parse(time.RFC3339, c.FetchedAt)
		if err != nil {
			return options, fmt.Errorf("--fetched-at: expected a time with its zone, such as 2026-09-28T09:00:00Z, found %q", c.FetchedAt)
		}
	}
	return options, nil
}

func (c *importCommand) read(env *environment) ([]importer.File, error) {
	var files []importer.File
	for _, path := range c.Files {
		if env.files().Overwrites(c.Output, path) {
			return nil, fmt.Errorf("-o %s would overwrite the input %s; choose another name", c.Output, store.DisplayName(path))
		}
		content, err := env.files().Read(path)
		if err != nil {
			return nil, err
		}
		files = append(files, importer.File{Name: store.DisplayName(path), Content: content})
	}
	return files, nil
}

func (c *importCommand) write(env *environment, snapshot *schema.Snapshot) error {
	if c.Output == "" || c.Output == standardInput {
		content, err := importer.Encode(snapshot)
		if err != nil {
			return err
		}
		return env.print(content)
	}
	kept, err := importer.Save(snapshot, c.Output, func() error { return nil }) // read has ruled out the inputs
	if kept != "" {
		env.warn(kept)
	}
	return err
}

func (c *importCommand) bulk(env *environment, options importer.Options) error {
	switch {
	case c.Dir == standardInput:
		return errors.New("--dir needs the name of a folder")
	case c.Output != "" || c.PR != 0 || c.Head != "" || c.Author != "":
		return errors.New("-o, --pr, --head and --author are for one pull request, and cannot be used with --dir")
	}
	summary, err := importer.Bulk(env.files(), c.Files, c.Dir, options)
	if err != nil {
		return err
	}
	env.warn(summary.String())
	switch {
	case summary.FailedIO:
		return exitWith(statusIO)
	case summary.BadFiles+summary.Failed > 0 || summary.Saved() == 0:
		return exitWith(statusBadInput)
	}
	return nil
}
