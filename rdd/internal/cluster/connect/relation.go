package connect

import "github.com/gospark-shell/gospark/rdd/internal/cluster/connect/pb"

// Relation is a plan for Spark.
type Relation = *pb.Relation

// SQL is the result of a query.
func SQL(query string) Relation { return &pb.Relation{Sql: &pb.Relation_SQL{Query: query}} }

func expression(sql string) *pb.Expression {
	return &pb.Expression{Text: &pb.Expression_Text{Sql: sql}}
}

// Exchange shuffles each row to the partition whose number is in the given column.
func Exchange(input Relation, column string, partitions int) Relation {
	by := &pb.Expression{PartitionId: &pb.Expression_Child{Child: expression(column)}}
	return &pb.Relation{Repartition: &pb.Relation_Repartition{Input: input, By: by, Partitions: int32(partitions)}}
}

// Pin makes one RDD of rows that have the integers n and p, and a text d that
// needs no escaping. Spark plans most relations anew for each query that reads
// them. But it plans the input of a JSON parser once, when it meets it, and keeps
// only the RDD. So the rows are printed as JSON and parsed again.
func Pin(input Relation) Relation {
	const json = 2
	integer := &pb.DataType{Integer: &pb.Empty{}}
	columns := []*pb.DataType_Field{
		{Name: "n", Type: integer, Nullable: true},
		{Name: "p", Type: integer, Nullable: true},
		{Name: "d", Type: &pb.DataType{Text: &pb.Empty{}}, Nullable: true},
	}
	print := expression(`concat('{"n":', n, ',"p":', p, ',"d":"', d, '"}')`)
	return &pb.Relation{Parse: &pb.Relation_Parse{
		Input:   &pb.Relation{Project: &pb.Relation_Project{Input: input, Expression: print}},
		Format:  json,
		Schema:  &pb.DataType{Struct: &pb.DataType_Struct{Fields: columns}},
		Options: map[string]string{"mode": "FAILFAST"},
	}}
}
