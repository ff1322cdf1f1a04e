# Usage, in a private mount namespace: without-nats.sh SCRATCH COMMAND...
# Lays overlays over the system's folders, so that neither the removal below nor what the command
# installs reaches the real machine.
set -eu
scratch=$1
shift
mount -t tmpfs scratch "$scratch"

# In a container these are mounts of their own, and under systemd one is a link into /run.
cp -L /etc/hosts /etc/resolv.conf "$scratch"
for folder in usr etc var; do
  mkdir "$scratch/$folder" "$scratch/$folder-work"
  mount -t overlay overlay -o "lowerdir=/$folder,upperdir=$scratch/$folder,workdir=$scratch/$folder-work" "/$folder"
done
cp --remove-destination "$scratch/hosts" "$scratch/resolv.conf" /etc
# Keeps the package's scripts away from the machine's service manager.
mount -t tmpfs run /run

export PATH="$PATH:/usr/sbin:/sbin"
dpkg --purge nats-server >/dev/null
exec "$@"
