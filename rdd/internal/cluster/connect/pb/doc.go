// Package pb holds the messages generated from connect.proto. Generating them
// needs protoc and protoc-gen-go.
package pb

//go:generate protoc --go_out=. --go_opt=paths=source_relative connect.proto
