package main

import (
	"github.com/alecthomas/kong"
	posener "github.com/posener/complete"
	"github.com/willabides/kongplete"
)

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
}

func (completionCommand) Help() string {
	return `Examples, for the shell's start-up file:

  source <(adjudicate completion bash)
  source <(adjudicate completion zsh)
  adjudicate completion fish | source`
}

// Each script has the shell ask the program itself, and fall back on file names.
var completionScripts = map[string]string{
	"bash": "complete -o default -C adjudicate adjudicate\n",
	"zsh": `(( $+functions[compdef] )) || { autoload -U compinit && compinit }
autoload -U +X bashcompinit && bashcompinit
complete -o default -C adjudicate adjudicate
`,
	"fish": `function __adjudicate_complete
    set -lx COMP_LINE (commandline -cp)
    adjudicate
end
complete -c adjudicate -a '(__adjudicate_complete)'
`,
}

func (c *completionCommand) Run(env *environment) error {
	return env.print([]byte(completionScripts[c.Shell]))
}

// complete answers a shell that asks for the words which could follow COMP_LINE.
func complete(parser *kong.Kong) error {
	command, err := kongplete.Command(parser)
	if err != nil {
		return err
	}
	// check is the default command, so its flags may stand where no command does.
	command.Flags = command.Sub["check"].GlobalFlags
	completer := posener.New("adjudicate", command)
	completer.Out = parser.Stdout
	completer.Complete()
	return nil
}
