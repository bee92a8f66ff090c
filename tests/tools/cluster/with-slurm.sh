#!/usr/bin/env bash
# Usage: with-slurm.sh COMMAND...
# Runs a command while a Slurm of one node and four cores, real or not, listens on loopback.
set -euo pipefail
# shellcheck source=tools/common.sh
source "$(dirname "$0")/../../../tools/common.sh"

# Slurm's daemons bind to whatever the host's name resolves to, so they get a host called localhost.
# They also get their own process numbers, and so end with this script, however that ends.
if (($$ != 1)); then
  install_packages slurm-wlm munge iproute2 procps
  ((EUID == 0)) || fail "Slurm's node daemon needs root."
  exec unshare --uts --pid --fork --kill-child --mount-proc "$0" "$@"
fi
hostname localhost

state=$(mktemp -d)
trap 'rm -rf "$state"' EXIT
export SLURM_CONF=$state/slurm.conf
mkdir "$state"/{controller,node}
cat >"$SLURM_CONF" <<END
ClusterName=merels
SlurmctldHost=localhost(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmctldPort=16817
SlurmdPort=16818
# A requeued job waits for as long as its old credential lasts.
AuthInfo=socket=$state/munge.socket,cred_expire=5
StateSaveLocation=$state/controller
SlurmdSpoolDir=$state/node
SlurmctldPidFile=$state/controller.pid
SlurmdPidFile=$state/node.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=4 RealMemory=16000
PartitionName=all Nodes=ALL Default=YES
END

# wait_until COMMAND...
wait_until() {
  for _ in {1..300}; do
    if "$@"; then return; fi
    sleep 0.1
  done
  fail "Slurm did not start:" "$(tail "$state"/*.log)"
}
node_is_idle() { [[ $(sinfo --noheader --format=%T 2>/dev/null) == idle ]]; }

mungekey --create --keyfile="$state/munge.key"
munged --foreground --force --key-file="$state/munge.key" --socket="$state/munge.socket" \
  --pid-file="$state/munge.pid" --seed-file="$state/munge.seed" &>"$state/munge.log" &
wait_until test -S "$state/munge.socket"
slurmctld -D &>"$state/controller.log" &
slurmd -D &>"$state/node.log" &
wait_until node_is_idle

addresses=$(ss -Hltnp | awk '/"slurm/ {print $4}' | sort | xargs)
[[ $addresses == "127.0.0.1:16817 127.0.0.1:16818" ]] || fail "Slurm listens on: $addresses"
"$@"
