/** A private Dovecot that serves one Maildir on loopback. */
import { existsSync, writeFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { run } from '../support/install';
import { freePort, startServer } from '../support/server';

const settings = ({ folder, maildir, port, user, group }) => `
base_dir = ${folder}/run
state_dir = ${folder}/state
log_path = ${folder}/dovecot.log
protocols = imap
listen = 127.0.0.1
ssl = no
disable_plaintext_auth = no
auth_failure_delay = 0
default_internal_user = ${user}
default_internal_group = ${group}
default_login_user = ${user}
mail_location = maildir:${maildir}
mail_fsync = never
passdb {
  driver = static
  args = password=correct-horse
}
userdb {
  driver = static
  args = uid=${user} gid=${group} home=${folder}
}
service imap-login {
  chroot =
  service_count = 0
  inet_listener imap {
    port = ${port}
  }
}
service anvil {
  chroot =
  # With no socket here, a wrong password does not slow the next sign-in.
  unix_listener anvil-auth-penalty {
    mode = 0
  }
}
`;

export async function startImap(folder, maildir) {
  // Dovecot will not handle mail as root.
  const user = process.getuid() === 0 ? 'nobody' : userInfo().username;
  const [uid, gid, group] = ['-u', '-g', '-gn'].map((flag) => run('id', [flag, user]).trim());
  const port = await freePort();
  const file = join(folder, 'dovecot.conf');
  writeFileSync(file, settings({ folder, maildir, port, user, group }));
  run('chown', ['-R', `${uid}:${gid}`, folder]);

  const { stop } = await startServer('/usr/sbin/dovecot', ['-F', '-c', file], {
    ready: () => existsSync(join(folder, 'run/master.pid')),
    uid: Number(uid),
    gid: Number(gid),
  });
  return { port, stop };
}
