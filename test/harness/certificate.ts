import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export const hasOpenssl3 = /^OpenSSL [3-9]/.test(String(spawnSync('openssl', ['version']).stdout));

/** A key and certificate for these hosts, and the throwaway authority that a browser has to trust. */
export function makeCertificate(folder, hosts) {
  const issue = (name, ...more) =>
    execFileSync(
      'openssl',
      [
        ...`req -x509 -newkey rsa:2048 -noenc -days 1 -subj /CN=${name} -keyout ${name}.key -out ${name}.pem`.split(
          ' ',
        ),
        ...more,
      ],
      { cwd: folder, stdio: 'pipe' },
    );
  issue('authority');
  issue(
    'site',
    ...'-CA authority.pem -CAkey authority.key -addext basicConstraints=CA:FALSE -addext'.split(' '),
    `subjectAltName=${hosts.map((host) => `DNS:${host}`).join()}`,
  );
  const read = (name) => readFileSync(join(folder, name), 'utf8');
  return { key: read('site.key'), cert: read('site.pem'), authority: read('authority.pem') };
}
