package main

import "errors"

type auditCommand struct{}

func (*auditCommand) Run(*environment) error { return errors.ErrUnsupported }
