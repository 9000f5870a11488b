package schema

import (
	"encoding"
	stdjson "encoding/json"
	"reflect"
	"strconv"
	"strings"
	"sync"
)

// bind copies a valid tree into its Go type, which is several times faster than parsing the text
// again. It fails on what the schema allows and the type cannot hold, such as 1.0 or a leap second.
func bind(node tree, target reflect.Value) *Error {
	if node == nil {
		return nil
	}
	if target.Kind() == reflect.Pointer {
		target.Set(reflect.New(target.Type().Elem()))
		target = target.Elem()
	}
	switch node := node.(type) {
	case object:
		if target.Kind() == reflect.Map {
			bindSurfaces(node, target)
			return nil
		}
		return bindStruct(node, target)
	case list:
		target.Set(reflect.MakeSlice(target.Type(), len(node), len(node)))
		for i, item := range node {
			if fault := bind(item, target.Index(i)); fault != nil {
				return fault.under(strconv.Itoa(i))
			}
		}
		return nil
	}
	if bindScalar(node, target) != nil {
		return errorAt("", outOfRange(node))
	}
	return nil
}

func outOfRange(node tree) string {
	return describe(node) + " is out of range, or not in its plain form"
}

func bindScalar(node tree, target reflect.Value) error {
	switch node := node.(type) {
	case bool:
		target.SetBool(node)
	case stdjson.Number:
		number, err := strconv.ParseInt(string(node), 10, target.Type().Bits())
		target.SetInt(number)
		return err
	case string:
		if target.Kind() == reflect.String {
			target.SetString(node)
			return nil
		}
		return target.Addr().Interface().(encoding.TextUnmarshaler).UnmarshalText([]byte(node))
	}
	return nil
}

func bindStruct(members object, target reflect.Value) *Error {
	for _, field := range fieldsOf(target.Type()) {
		if member := members[field.name]; member != nil {
			if fault := bind(member, target.FieldByIndex(field.index)); fault != nil {
				return fault.under(field.name)
			}
		}
	}
	return nil
}

// bindSurfaces fills reads or read_errors, which may hold null and x- members as every object may.
func bindSurfaces(members object, target reflect.Value) {
	target.Set(reflect.MakeMapWithSize(target.Type(), len(members)))
	for _, surface := range Surfaces() {
		if value, ok := members[string(surface)].(string); ok {
			target.SetMapIndex(reflect.ValueOf(surface), reflect.ValueOf(value).Convert(target.Type().Elem()))
		}
	}
}

// under moves an error one level down, into the member or item of this name.
func (e *Error) under(name string) *Error {
	e.Pointer = childPointer("", name) + e.Pointer
	return e
}

type field struct {
	name  string
	index []int
}

var fieldsByType sync.Map

func fieldsOf(structure reflect.Type) []field {
	if known, ok := fieldsByType.Load(structure); ok {
		return known.([]field)
	}
	var fields []field
	for _, visible := range reflect.VisibleFields(structure) {
		if name, _, _ := strings.Cut(visible.Tag.Get("json"), ","); name != "" {
			fields = append(fields, field{name, visible.Index})
		}
	}
	fieldsByType.Store(structure, fields)
	return fields
}
