package main

import "errors"

type importCommand struct{}

func (*importCommand) Run(*environment) error { return errors.ErrUnsupported }
