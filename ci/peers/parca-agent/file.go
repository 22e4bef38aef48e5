// A .padata file is a header and then Arrow streams, each behind its length. All is big-endian.

package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/ipc"
	"github.com/klauspost/compress/zstd"
)

const (
	magic       = "\xa6\xe7\xcc\xca"
	headerBytes = 8
	lengthBytes = 4
	schemaKey   = "parca_write_schema_version"
)

type streams struct {
	rest []byte
}

// next gives the rows of the next stream, and the version of its schema.
func (s *streams) next() (rows []cell, schema string, err error) {
	if len(s.rest) < lengthBytes ||
		len(s.rest)-lengthBytes < int(binary.BigEndian.Uint32(s.rest)) {
		return nil, "", errors.New("the file is cut short")
	}
	end := lengthBytes + int(binary.BigEndian.Uint32(s.rest))
	reader, err := ipc.NewReader(bytes.NewReader(s.rest[lengthBytes:end]))
	if err != nil {
		return nil, "", err
	}
	s.rest = s.rest[end:]
	for reader.Next() {
		columns := array.RecordToStructArray(reader.RecordBatch())
		for index := range columns.Len() {
			rows = append(rows, cell{columns, index})
		}
	}
	schema, _ = reader.Schema().Metadata().GetValue(schemaKey)
	return rows, schema, reader.Err()
}

func readBatch(input *streams, stacksByID map[string]cell, out *output) (err error) {
	// Arrow panics at an index that is out of range, and so does a cell of an unexpected type.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("not as parca-agent writes it: %v", cause)
		}
	}()
	samples, schema, err := input.next()
	switch {
	case err != nil:
		return err
	case schema == "v1":
		stacks, _, err := input.next()
		if err != nil {
			return err
		}
		return addV1(samples, stacks, stacksByID, out)
	case schema == "v2":
		addV2(samples, out)
		return nil
	}
	return fmt.Errorf("its schema is %q; only v1 and v2 can be read", schema)
}

func contentOf(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	if err != nil || !strings.HasSuffix(path, ".zst") {
		return data, err
	}
	decoder, err := zstd.NewReader(nil)
	if err != nil {
		return nil, err
	}
	defer decoder.Close()
	return decoder.DecodeAll(data, nil)
}

func readFile(path string, out *output) error {
	data, err := contentOf(path)
	if err != nil {
		return err
	}
	if len(data) < headerBytes || !bytes.HasPrefix(data, []byte(magic)) {
		return errors.New("this is not a .padata file")
	}
	if version := binary.BigEndian.Uint16(data[4:]); version != 0 {
		return fmt.Errorf("its version is %d; only 0 can be read", version)
	}
	// The agent counts a batch once it is whole on disk, so what follows may be half written.
	batches := int(binary.BigEndian.Uint16(data[6:]))
	input, stacksByID := &streams{data[headerBytes:]}, map[string]cell{}
	for number := 1; number <= batches; number++ {
		if err := readBatch(input, stacksByID, out); err != nil {
			return fmt.Errorf("batch %d of %d: %w", number, batches, err)
		}
	}
	return nil
}
