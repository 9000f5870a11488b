package main

import "errors"

type digestCommand struct{}

func (*digestCommand) Run(*environment) error { return errors.ErrUnsupported }
