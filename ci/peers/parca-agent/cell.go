package main

import (
	"fmt"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
)

// A cell is one value of an Arrow array, whatever its encoding. The zero cell is null.
type cell struct {
	array arrow.Array
	index int
}

func decoded(values arrow.Array, index int) cell {
	if runs, ok := values.(*array.RunEndEncoded); ok {
		return decoded(runs.Values(), runs.GetPhysicalIndex(index))
	}
	if values.IsNull(index) {
		return cell{}
	}
	if dictionary, ok := values.(*array.Dictionary); ok {
		return decoded(dictionary.Dictionary(), dictionary.GetValueIndex(index))
	}
	return cell{values, index}
}

func (c cell) fieldNames() []string {
	var names []string
	for _, field := range c.array.DataType().(*arrow.StructType).Fields() {
		names = append(names, field.Name)
	}
	return names
}

func (c cell) field(name string) cell {
	index, found := c.array.DataType().(*arrow.StructType).FieldIdx(name)
	if !found {
		panic(fmt.Sprintf("there is no column %q", name))
	}
	return decoded(c.array.(*array.Struct).Field(index), c.index)
}

func (c cell) items() []cell {
	if c.array == nil {
		return nil
	}
	list := c.array.(array.ListLike)
	var items []cell
	for index, end := list.ValueOffsets(c.index); index < end; index++ {
		items = append(items, decoded(list.ListValues(), int(index)))
	}
	return items
}

func (c cell) text() string {
	switch values := c.array.(type) {
	case nil:
		return ""
	case *array.Binary:
		return values.ValueString(c.index)
	default:
		return values.(array.StringLike).Value(c.index)
	}
}

func (c cell) number() int64 {
	if values, ok := c.array.(*array.Uint64); ok {
		return int64(values.Value(c.index))
	}
	return c.array.(*array.Int64).Value(c.index)
}
