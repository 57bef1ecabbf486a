#!/usr/bin/env bash
# Starts or stops a standalone Spark cluster on loopback: a master, two
# one-core executors and a Spark Connect server. SPARK_HOME names Spark 4.1.
#
#   cluster.sh start [PORT]   prints the URL for --master; PORT is 15002, or 0 for any
#   cluster.sh stop
#
# Logs, process ids and scratch files are kept in $CLUSTER_DIR. Each executor has
# $EXECUTOR_GB of memory, and $JAVA_OPTIONS go to the server and the executors.
set -euo pipefail

dir=${CLUSTER_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/gospark-shell/cluster}

fail() {
	echo "cluster.sh: $*" >&2
	exit 1
}

# running NAME checks the command too, since a process id may be reused.
running() {
	[[ -f $dir/$1.pid && $(ps -ww -o command= -p "$(<"$dir/$1.pid")") == *"$dir"* ]]
}

# launch NAME PATTERN COMMAND... starts a server, and prints the first match of PATTERN in its log.
launch() {
	local name=$1 pattern=$2 pid
	shift 2
	: >"$dir/$name.log"
	"$@" >>"$dir/$name.log" 2>&1 </dev/null &
	pid=$!
	echo $pid >"$dir/$name.pid"
	await "$name" "$pattern"
}

await() {
	for _ in {1..900}; do
		grep -E -o -m 1 "$2" "$dir/$1.log" && return
		kill -0 "$(<"$dir/$1.pid")" 2>/dev/null || break
		sleep 0.2
	done
	tail -n 5 "$dir/$1.log" >&2
	fail "the $1 did not start; see $dir/$1.log"
}

start() {
	[[ -x ${SPARK_HOME:-}/bin/spark-class ]] || fail "set SPARK_HOME to the folder of Spark 4.1"
	! running master || fail "the cluster is already running; stop it first"
	mkdir -p "$dir"
	trap stop EXIT
	cat >"$dir/log4j2.properties" <<-END
		rootLogger = warn, console
		appender.console.type = Console
		appender.console.name = console
		appender.console.target = SYSTEM_ERR
		appender.console.layout.type = PatternLayout
		appender.console.layout.pattern = %d %p %c{1}: %m%n%ex
		logger.deploy.name = org.apache.spark.deploy
		logger.deploy.level = info
		logger.server.name = org.apache.spark.sql.connect.service.SparkConnectServer
		logger.server.level = info
	END
	export SPARK_CONF_DIR=$dir SPARK_LOCAL_IP=127.0.0.1 SPARK_LOCAL_DIRS=$dir/scratch SPARK_WORKER_DIR=$dir/work
	export SPARK_DAEMON_JAVA_OPTS="-Dcluster.dir=$dir -Dspark.master.rest.enabled=false -XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
	local memory=${EXECUTOR_GB:-2} master address
	master=$(launch master 'spark://127.0.0.1:[0-9]+' "$SPARK_HOME/bin/spark-class" \
		org.apache.spark.deploy.master.Master --host 127.0.0.1 --port 0 --webui-port 0)
	echo "$master" >"$dir/master.url"
	launch worker 'Successfully registered' "$SPARK_HOME/bin/spark-class" \
		org.apache.spark.deploy.worker.Worker --host 127.0.0.1 --webui-port 0 --cores 2 --memory $((2 * memory))g "$master" >/dev/null
	address=$(launch server 'server started at: .*:[0-9]+' "$SPARK_HOME/bin/spark-submit" \
		--class org.apache.spark.sql.connect.service.SparkConnectServer --master "$master" \
		--driver-memory 2g --driver-java-options "-Dcluster.dir=$dir -Djava.io.tmpdir=$dir/scratch ${JAVA_OPTIONS:-}" \
		--executor-cores 1 --executor-memory "${memory}g" --conf "spark.executor.extraJavaOptions=${JAVA_OPTIONS:-}" \
		--conf spark.ui.enabled=false --conf spark.locality.wait=0 --conf "spark.sql.warehouse.dir=$dir/scratch/warehouse" \
		--conf spark.cores.max=2 --conf spark.scheduler.minRegisteredResourcesRatio=1 \
		--conf spark.connect.grpc.binding.address=127.0.0.1 --conf "spark.connect.grpc.binding.port=$1" spark-internal)
	trap - EXIT
	echo "sc://127.0.0.1:${address##*:}"
}

stop() {
	for name in server worker master; do
		if running $name; then
			kill "$(<"$dir/$name.pid")"
			while running $name; do sleep 0.1; done
		fi
		rm -f "$dir/$name.pid"
	done
	rm -rf "$dir/scratch" "$dir/work"
}

case ${1:-} in
start) start "${2:-15002}" ;;
stop) stop ;;
*) fail "usage: cluster.sh start [PORT] | stop" ;;
esac
