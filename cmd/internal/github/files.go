package github

import (
	"context"
	"fmt"

	"adjudicate/schema"
)

type fileNode struct{ Path, ChangeType string }

// A file that became a link stands twice, as deleted and as added.
func (n fileNode) key() string { return n.ChangeType + " " + n.Path }

func (r *reader) readFiles(ctx context.Context) {
	nodes := follow(ctx, r, r.pull.Files, opMoreFiles, r.pull.ID, schema.SurfaceFiles)
	r.expectCount(len(nodes), r.pull.ChangedFiles, schema.SurfaceFiles)
	var files []schema.File
	var previousPaths map[string]string
	for _, node := range nodes {
		file := schema.File{Path: node.Path}
		if node.ChangeType == "RENAMED" {
			if previousPaths == nil {
				previousPaths = r.readPreviousPaths(ctx)
			}
			file.PreviousPath = previousPaths[node.Path]
			if file.PreviousPath == "" {
				r.fail(fmt.Errorf("the earlier path of %s: %w", oneLine(node.Path), errWithheld), schema.SurfaceFiles)
			}
		}
		files = append(files, file)
	}
	r.snapshot.Files = listed(r, schema.SurfaceFiles, files)
}

// readPreviousPaths asks REST, since GraphQL does not say what a renamed file was called.
func (r *reader) readPreviousPaths(ctx context.Context) map[string]string {
	files, err := getAll[struct{ Filename, PreviousFilename string }](ctx, r.client, r.pullURL("files?per_page=100"))
	if err != nil {
		r.fail(err, schema.SurfaceFiles)
	}
	paths := map[string]string{}
	for _, file := range files {
		paths[file.Filename] = file.PreviousFilename
	}
	return paths
}
