// Command bench measures the built program on invented snapshots and ledgers: the audit against
// jq empty, its scaling and its peak memory, and the scaling of the ledger review.
package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/alecthomas/kong"
)

type bench struct {
	Binary    string `arg:"" type:"existingfile" help:"The built adjudicate."`
	Snapshots int    `default:"10000" help:"How many snapshots to write, at about 100 KB each. The smaller set is a tenth of them."`
	Rows      int    `default:"100000" help:"How many rows the larger ledger has."`
	Runs      int    `default:"5" help:"How often to run each command."`
	Seed      uint64 `default:"1" help:"The same seed gives the same files."`
	Dir       string `type:"path" help:"Write the files to this new folder and keep them, as for profiling."`
}

func main() {
	var b bench
	command := kong.Parse(&b, kong.Name("bench"))
	command.FatalIfErrorf(b.run())
}

func (b *bench) run() (err error) {
	if b.Snapshots < 10 || b.Rows < 10 || b.Runs < 1 {
		return errors.New("--snapshots and --rows need 10 or more, and --runs 1 or more")
	}
	if b.Dir != "" {
		err = os.Mkdir(b.Dir, 0o777)
	} else {
		b.Dir, err = os.MkdirTemp("", "adjudicate-bench")
		defer os.RemoveAll(b.Dir)
	}
	if err != nil {
		return err
	}
	jq, err := version("jq")
	if err != nil {
		return err
	}
	fmt.Printf("%s/%s, %d cores, %s, %s. Seed %d; each time is the median of %d runs, taken in turn.\n",
		runtime.GOOS, runtime.GOARCH, runtime.GOMAXPROCS(0), runtime.Version(), jq, b.Seed, b.Runs)
	if err := b.audit(); err != nil {
		return err
	}
	return b.ledger()
}

func (b *bench) audit() error {
	all, few := filepath.Join(b.Dir, "merges"), b.Snapshots/10
	names, size, err := writeSnapshots(all, b.Seed, b.Snapshots, few)
	if err != nil {
		return err
	}
	audit := func(merges int, args ...string) command {
		return command{program: b.Binary, args: append([]string{"audit"}, args...), prints: fmt.Sprintf("Audit of %d merge", merges)}
	}
	ledger := filepath.Join(b.Dir, "audit.csv")
	logging := audit(b.Snapshots, all, "--ledger", ledger)
	logging.fresh = ledger
	costs, err := measure(b.Runs,
		command{program: "jq", args: append([]string{"empty"}, names[:few]...), dir: all}, audit(few, filepath.Join(all, sample)),
		command{program: "jq", args: append([]string{"empty"}, names...), dir: all}, audit(b.Snapshots, all), logging)
	if err != nil {
		return err
	}
	jqFew, auditFew, jqAll, auditAll, logged := costs[0], costs[1], costs[2], costs[3], costs[4]

	fmt.Printf("\nSnapshots of %d KB on average\n", size/b.Snapshots/1000)
	heading("against jq")
	row(fmt.Sprint("jq empty, ", few), jqFew, "")
	row(fmt.Sprint("audit, ", few), auditFew, ratio(auditFew, jqFew))
	row(fmt.Sprint("jq empty, ", b.Snapshots), jqAll, "")
	row(fmt.Sprint("audit, ", b.Snapshots), auditAll, ratio(auditAll, jqAll))
	row(fmt.Sprint("audit --ledger, ", b.Snapshots), logged, ratio(logged, jqAll))
	fmt.Printf("Ten times the snapshots take %s times as long.\n", ratio(auditAll, auditFew))
	return nil
}

func (b *bench) ledger() error {
	sizes := []int{b.Rows / 10, b.Rows}
	var reviews []command
	for _, rows := range sizes {
		path := filepath.Join(b.Dir, fmt.Sprintf("ledger-%d.csv", rows))
		if err := writeLedger(path, b.Seed, rows); err != nil {
			return err
		}
		until := firstDay.AddDate(0, 0, 7*weeks).Format(time.DateOnly)
		reviews = append(reviews, command{program: b.Binary, args: []string{"ledger", path, "--until", until}, prints: "coderabbit"})
	}
	costs, err := measure(b.Runs, reviews...)
	if err != nil {
		return err
	}
	fmt.Println("\nLedger review")
	heading("")
	for i, rows := range sizes {
		row(fmt.Sprint("ledger, ", rows, " rows"), costs[i], "")
	}
	fmt.Printf("Ten times the rows take %s times as long.\n", ratio(costs[1], costs[0]))
	return nil
}

const rowLayout = "  %-24s %8s %8s %8s %11s\n"

func heading(comparison string) { fmt.Printf(rowLayout, "", "wall s", "CPU s", "peak MB", comparison) }

func row(name string, c cost, comparison string) {
	peak := "-"
	if c.peak > 0 {
		peak = fmt.Sprint(c.peak / 1_000_000)
	}
	fmt.Printf(rowLayout, name, fmt.Sprintf("%.3f", c.wall.Seconds()), fmt.Sprintf("%.3f", c.cpu.Seconds()), peak, comparison)
}

func ratio(a, b cost) string { return fmt.Sprintf("%.2f", a.wall.Seconds()/b.wall.Seconds()) }
