// A club on real mail servers on loopback: Dovecot, set up as in tests/mail/rig.rs.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, mkdirSync, mkdtempSync, readFileSync, readdirSync } from "node:fs";
import { rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { createTransport } from "nodemailer";
import PostalMime from "postal-mime";
import { Folder, ROOT } from "./rig.js";

const HOST = "127.0.0.1";
const USERS = ["judge", "moderator", "austrian", "french"];
const PASSWORD = "pw";
const NEW_CERTIFICATE = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2";

async function listening(server) {
  await once(server.listen(0, HOST), "listening");
  return server;
}

function accepts(port) {
  return new Promise((resolve) => {
    const socket = connect(port, HOST, () => {
      socket.destroy();
      resolve(true);
    });
    socket.on("error", () => resolve(false));
  });
}

class MailServers {
  dir = mkdtempSync(join(tmpdir(), "rig-"));
  ports = {};

  #run(command) {
    const [program, ...words] = command.split(" ");
    return execFileSync(program, words, { cwd: this.dir, encoding: "utf8", stdio: "pipe" }).trim();
  }

  #configure() {
    // Dovecot won't keep mail as root.
    const user = userInfo().uid === 0 ? "nobody" : userInfo().username;
    for (const name of ["run", "state", "tmp", "mail"]) mkdirSync(join(this.dir, name));
    chmodSync(this.dir, 0o755);
    this.#run(`chown ${user} tmp mail`);
    // rustls refuses an authority's certificate as the server's own, so there are two.
    const authority = "-subj /CN=rig -keyout ca.key -out ca.pem -addext keyUsage=critical,keyCertSign";
    this.#run(`openssl ${NEW_CERTIFICATE} ${authority}`);
    const leaf = "-subj /CN=server -keyout server.key -out server.pem -CA ca.pem -CAkey ca.key";
    const limits = `-addext basicConstraints=critical,CA:FALSE -addext subjectAltName=IP:${HOST}`;
    this.#run(`openssl ${NEW_CERTIFICATE} ${leaf} ${limits}`);
    writeFileSync(join(this.dir, "users"), USERS.map((name) => `${name}@game.test:${PASSWORD}::::::\n`).join(""));
    const fills = { ...this.ports, DIR: this.dir, USER: user, GROUP: this.#run(`id -gn ${user}`) };
    const template = readFileSync(join(ROOT, "tests/mail/dovecot.conf.in"), "utf8");
    const config = template.replace(/@([A-Z]+)@/g, (mark, name) => fills[name] ?? mark);
    writeFileSync(join(this.dir, "dovecot.conf"), config);
  }

  async start(test) {
    const placeholders = [];
    for (const name of ["SMTP", "SMTPS", "IMAP", "IMAPS", "LMTP"]) {
      placeholders.push(await listening(createServer()));
      this.ports[name] = placeholders.at(-1).address().port;
    }
    const workerData = { host: HOST, lmtpPort: this.ports.LMTP };
    const bridge = new Worker(new URL("mail-bridge.js", import.meta.url), { workerData });
    test.after(() => bridge.terminate());
    [this.ports.RELAY] = await once(bridge, "message");
    this.#configure();
    for (const placeholder of placeholders) await once(placeholder.close(), "close");

    const env = { ...process.env, PATH: `${process.env.PATH}:/usr/sbin` };
    const dovecot = spawn("dovecot", ["-F", "-c", join(this.dir, "dovecot.conf")], { env, stdio: "ignore" });
    const ended = once(dovecot, "exit");
    test.after(async () => {
      dovecot.kill();
      await ended;
      rmSync(this.dir, { recursive: true, force: true, maxRetries: 5 });
    });
    while (!(await accepts(this.ports.LMTP))) {
      assert.equal(dovecot.exitCode, null, "Dovecot didn't start");
      await sleep(20);
    }
  }

  /** The section of `club.toml` for "imap" or "smtp". */
  section(name) {
    const port = this.ports[`${name.toUpperCase()}S`];
    const login = `user = 'judge@game.test'\npassword_command = 'echo ${PASSWORD}'`;
    return `[${name}]\nhost = '${HOST}'\nport = ${port}\ntls = 'implicit'\n${login}`;
  }

  /** The files of an inbox, oldest first. Their names begin with the second and microsecond of their arrival. */
  inbox(user) {
    const folder = join(this.dir, `mail/${user}@game.test/Maildir/new`);
    const names = existsSync(folder) ? readdirSync(folder) : [];
    return names.sort(new Intl.Collator("en", { numeric: true }).compare).map((name) => join(folder, name));
  }

  async submit(user, { to, subject, body }) {
    const from = `${user}@game.test`;
    const tls = { ca: readFileSync(join(this.dir, "ca.pem")) };
    const auth = { user: from, pass: PASSWORD };
    const transport = createTransport({ host: HOST, port: this.ports.SMTPS, secure: true, auth, tls });
    await transport.sendMail({ from, to, subject, text: body });
  }
}

async function readMail(path) {
  const raw = readFileSync(path);
  const { subject, text, html, attachments } = await PostalMime.parse(raw);
  const button = html?.match(/<a [^>]*href="([^"]*)"[^>]*>(<[^>]*>)*Open the board/);
  const texts = attachments.map(({ content }) => Buffer.from(content).toString());
  const game = texts.find((attached) => attached.startsWith("# Estafette game"));
  return { raw, subject, text, html, attachments, link: button?.[1].replaceAll("&amp;", "&"), game };
}

/** The club is `club/` in its folder. Its players are austrian@game.test and french@game.test. */
export class Club extends Folder {
  #servers = new MailServers();
  /** Each player's mail, in the order of the polls that sent it, which a step of the clock can't upset. */
  #mail = { austrian: new Set(), french: new Set() };

  /** `page` is the address that its links lead to. */
  static async start(test, page) {
    const club = new Club(test);
    const servers = club.#servers;
    await servers.start(test);
    mkdirSync(club.path("club/games"), { recursive: true });
    club.run("keygen club/club.key");
    const config = [
      "address = 'judge@game.test'",
      "key = 'club.key'",
      "moderator = 'moderator@game.test'",
      `ca_file = '${join(servers.dir, "ca.pem")}'`,
      `page = '${page}'`,
      servers.section("imap"),
      servers.section("smtp"),
    ];
    writeFileSync(club.path("club/club.toml"), `${config.join("\n")}\n`);
    return club;
  }

  /** Starts `club/games/game.toml`, and sends the invitations. With no key in the flags, both play by reply. */
  invite(flags = "--scenario mill-brook", austrian = "Ann Sample") {
    const players = ["--austrian", `${austrian} <austrian@game.test>`, "--french", "Bob Sample <french@game.test>"];
    this.run(`new club/games/game.toml --key club/club.key ${flags}`, ...players);
    this.poll();
  }

  poll() {
    const said = this.run("poll club");
    for (const [side, paths] of Object.entries(this.#mail)) {
      for (const path of this.#servers.inbox(side)) paths.add(path);
    }
    return said;
  }

  /** A player's latest mail: its `raw` bytes, `subject`, `text` and `html`, its button's `link` and its `game` file. */
  latest(side) {
    return readMail([...this.#mail[side]].at(-1));
  }

  /** Sends a player's `to`, `subject` and `body` through SMTP, and has the club answer. It gives what the poll said. */
  async post(side, mail) {
    await this.#servers.submit(side, mail);
    return this.poll();
  }

  /** Answers a player's latest mail in words. */
  async reply(side, orders) {
    const { subject, text } = await this.latest(side);
    const code = text.match(/(?<=Reply code )[0-9a-f]{8}-\d-\d+-[0-9a-f]+/g).at(-1);
    return this.post(side, { to: "judge@game.test", subject, body: `orders\n${orders}\nend\n\nReply code ${code}\n` });
  }

  /** Starts a game that both have joined, with a doctrine. */
  async begin(flags, austrian) {
    this.invite(flags, austrian);
    for (const side of ["austrian", "french"]) await this.reply(side, "join\nanywhere: doctrine steady");
  }
}
