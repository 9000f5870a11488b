package main

import "errors"

type ledgerCommand struct{}

func (*ledgerCommand) Run(*environment) error { return errors.ErrUnsupported }
