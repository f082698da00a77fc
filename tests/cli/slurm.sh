#!/bin/sh
# slurm.sh PROGRAM: runs the job array of docs/sweep.md on a Slurm of one node, made for the purpose.
# It has a network of its own with nothing but loopback, and whatever it starts ends with it.
set -eu
PATH=$(dirname "$1"):$PATH:/usr/sbin

if [ $# = 1 ]; then
    for tool in munged slurmctld slurmd sbatch ip; do
        command -v $tool >/dev/null && continue
        echo "'make test-slurm' needs $tool: install slurm-wlm and iproute2" >&2
        exit 1
    done
    [ "$(id -u)" = 0 ] || { echo "'make test-slurm' needs root, as slurmd does" >&2 && exit 1; }
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    timeout --foreground --signal=KILL 200 \
        unshare --net --uts --pid --mount-proc --kill-child sh "$0" "$1" "$work"
    exit
fi

manual=$PWD/docs/sweep.md
work=$2
export SLURM_CONF="$work/slurm.conf"

start_slurm() {
    ip link set lo up
    ip address add 127.0.0.2/8 dev lo # with only 127.0.0.1, getaddrinfo denies that there is IPv4
    hostname localhost
    mkdir state spool
    cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
AuthInfo=socket=$work/munge.socket
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SchedulerParameters=batch_sched_delay=0
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=4 RealMemory=2048
PartitionName=all Nodes=localhost Default=YES
END
    mungekey --create --keyfile munge.key
    chmod go+x .
    munged --key-file munge.key --socket "$work/munge.socket" --pid-file munge.pid \
        --log-file munge.log --seed-file munge.seed
    slurmctld -D >slurmctld.log 2>&1 &
    slurmd -D >slurmd.log 2>&1 &
    for _ in $(seq 30); do
        sleep 1
        state=$(sinfo --noheader --format %t)
        [ "$state" != idle ] || return 0
    done
    return 1
}

# The block of the manual that has this text.
block() {
    awk -v text="$1" '/^```/ { if (index(lines, text)) printf "%s", lines; lines = ""; next }
                      { lines = lines $0 "\n" }' "$manual"
}

cd "$work"
trap '[ $? = 0 ] || tail ./*.log slurm-*.out' EXIT
start_slurm
block '#SBATCH' >sweep.sh
block 'sbatch --wait' >submit.sh
grundy sweep '0.???' --memory 600M >wanted

sh -e submit.sh | grep -v '^Submitted' | diff wanted -
echo "ok: eight tasks give the rows of one run"

# As if one task had never started, and another had been killed in the middle of a row.
rm part3.jsonl
truncate --size 5000 part5.jsonl
sh -e submit.sh | grep -v '^Submitted' | diff wanted -
test "$(cat part*.jsonl | grep -c 'all_zero.*}$')" = 512
echo "ok: a second submission computes only what was lost"
