// Other services that vouch for people: a real OIDC provider, and tokens signed as Supabase and Firebase sign them.
import { createHmac, generateKeyPairSync, type KeyObject, sign } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

import { type APIRequestContext, expect, type Page, test } from "@playwright/test";
import Provider from "oidc-provider";

import { wordsIn } from "../src/words/catalogue.ts";
import { button, heading, inspect } from "./harness.ts";
import { Server } from "./server.ts";

const { entry } = wordsIn("en", []).account;
const rsa = generateKeyPairSync("rsa", { modulusLength: 2048 });
const curve = generateKeyPairSync("ec", { namedCurve: "P-256" });
const jwk = (key: KeyObject, kid: string) => ({ ...key.export({ format: "jwk" }), kid });

const outside = createServer();
let origin = "";
let server: Server;

test.skip(({ isMobile }) => isMobile, "Nothing here depends on the screen.");

test.beforeAll(async () => {
  await once(outside.listen(0, "127.0.0.1"), "listening");
  // Under another name than the app's, the browser takes it for another site.
  const { port } = outside.address() as AddressInfo;
  origin = `http://localhost:${port}`;
  server = new Server(`[accounts]
oidc = { name = "School", issuer = "${origin}", client_id = "assize", client_secret = "s3cret+/" }
supabase = { url = "${origin}" }
firebase = { project = "courthouse", keys_url = "${origin}/auth/v1/.well-known/jwks.json" }`);
  await server.start();
  const provider = new Provider(origin, {
    clients: [
      { client_id: "assize", client_secret: "s3cret+/", redirect_uris: [`${server.url}/sign-in/callback`] },
    ],
    jwks: { keys: [jwk(rsa.privateKey, "rsa")] },
    cookies: { keys: ["for this test"] },
    pkce: { required: () => true },
    claims: { openid: ["sub"], profile: ["preferred_username"] },
    findAccount: (_, sub) => ({
      accountId: sub,
      claims: () => ({ sub, preferred_username: "ada@school.example" }),
    }),
  }).callback();
  outside.on("request", (request, response) => {
    // Its sign-in page would otherwise fetch a font from the web.
    response.setHeader("content-security-policy", "default-src 'self'");
    if (request.url !== "/auth/v1/.well-known/jwks.json") void provider(request, response);
    else response.end(JSON.stringify({ keys: [jwk(rsa.publicKey, "rsa"), jwk(curve.publicKey, "curve")] }));
  });
});

test.afterAll(async () => {
  await server.remove();
  outside.close().closeAllConnections();
});

async function whoIs(request: APIRequestContext, headers = {}) {
  const response = await request.get(`${server.url}/api/v1/me`, { headers });
  return (await response.json()) as {
    person?: { id: string; name: string; kind: string; roles: string[] } | null;
    error_message?: string;
  };
}

async function signInAtProvider(page: Page, login: string): Promise<void> {
  await page.locator("[name=login]").fill(login);
  await page.locator("[name=password]").fill("any");
  await button(page, "Sign-in").click();
  await button(page, "Continue").click();
}

test("the provider signs a guest up, knows them again, and keeps a namesake apart", async ({ page }) => {
  const people = [];
  for (const login of ["first", "first", "second"]) {
    await page.context().clearCookies();
    await page.request.post(`${server.url}/api/v1/guests`);
    const guest = (await whoIs(page.request)).person?.id;
    await page.goto(`${server.url}/sign-in?next=/kit`);
    await button(page, entry.withProvider("School")).click();
    await signInAtProvider(page, login);
    await page.waitForURL(`${server.url}/kit`);
    people.push({ guest, ...(await whoIs(page.request)).person });
  }
  const [first, again, namesake] = people;
  expect(first).toMatchObject({ id: first?.guest, name: "ada", kind: "member" });
  expect(again?.id).toBe(first?.id);
  expect(namesake?.id).toBe(namesake?.guest);
  expect(namesake?.name).toMatch(/^ada \d+$/);
});

for (const [index, secret, said] of [
  [0, "state", "did not begin in this browser"],
  [1, "nonce", "nonce"],
  [2, "PKCE verifier", "invalid_grant"],
] as const) {
  test(`a sign-in that comes back with another ${secret} is refused`, async ({ page, context }) => {
    await page.goto(`${server.url}/sign-in`);
    if (index === 0) await inspect(page, "sign-in");
    await button(page, entry.withProvider("School")).click();
    await page.waitForURL(`${origin}/**`);
    const cookie = (await context.cookies(server.url)).find(({ name }) => name === "assize_oidc")!;
    const value = cookie.value.split(".").map((part, at) => (at === index ? "A".repeat(43) : part));
    await context.addCookies([{ ...cookie, value: value.join(".") }]);
    const refusal = page.waitForResponse(`${server.url}/api/v1/oidc/session`);
    await signInAtProvider(page, "first");
    expect((await (await refusal).text()).toLowerCase()).toContain(said);
    await expect(heading(page, entry.notSignedIn)).toBeVisible();
    expect((await whoIs(page.request)).person).toBeNull();
  });
}

const encoded = (part: object): string => Buffer.from(JSON.stringify(part)).toString("base64url");

function token(alg: string, claims: object, { kid = alg === "ES256" ? "curve" : "rsa" } = {}): string {
  const signed = Buffer.from(`${encoded({ alg, kid, typ: "JWT" })}.${encoded(claims)}`);
  const signatures: Record<string, () => Buffer> = {
    ES256: () => sign("sha256", signed, { key: curve.privateKey, dsaEncoding: "ieee-p1363" }),
    RS256: () => sign("sha256", signed, rsa.privateKey),
    RS512: () => sign("sha512", signed, rsa.privateKey),
    HS256: () =>
      createHmac("sha256", rsa.publicKey.export({ type: "spki", format: "pem" }))
        .update(signed)
        .digest(),
  };
  return `${signed.toString()}.${signatures[alg]?.().toString("base64url") ?? ""}`;
}

test("Supabase and Firebase tokens are accepted, and refused for any fault", async ({ request }) => {
  const ask = (jwt: string) => whoIs(request, { authorization: `Bearer ${jwt}` });
  const now = Math.floor(Date.now() / 1000);
  const common = { sub: "one-subject", iat: now, exp: now + 3600 };
  const supabase = {
    ...common,
    iss: `${origin}/auth/v1`,
    aud: "authenticated",
    amr: [{ method: "password", timestamp: now }],
    user_metadata: { name: "Carla", roles: ["admin"] },
  };
  const firebase = {
    ...common,
    iss: "https://securetoken.google.com/courthouse",
    aud: "courthouse",
    name: "Dario",
  };

  const { person } = await ask(token("ES256", supabase));
  expect(person).toMatchObject({ name: "Carla", kind: "member", roles: [] });
  expect((await ask(token("RS256", supabase))).person?.id).toBe(person?.id);
  expect((await ask(token("RS256", firebase))).person?.name).toBe("Dario");

  const faults: [string, string][] = [
    [token("ES256", firebase), "algorithm"],
    [token("RS256", { ...supabase, is_anonymous: true }), "anonymous"],
    [token("RS256", { ...firebase, firebase: { sign_in_provider: "anonymous" } }), "anonymous"],
    ["a.b.c", "well-formed"],
  ];
  for (const claims of [supabase, firebase]) {
    const [header, , signature] = token("RS256", claims).split(".");
    faults.push(
      [token("RS256", { ...claims, iss: `${claims.iss}-other` }), "issuer"],
      [token("RS256", { ...claims, aud: "other" }), "audience"],
      [token("RS256", { ...claims, aud: undefined }), "audience"],
      [token("RS256", { ...claims, exp: now - 120 }), "expired"],
      [token("RS256", { ...claims, exp: undefined }), "expired"],
      [token("RS256", { ...claims, nbf: now + 3000 }), "not valid yet"],
      [token("RS256", { ...claims, sub: undefined }), "subject"],
      [token("RS256", claims, { kid: "other" }), "no such key"],
      [`${header}.${encoded({ ...claims, sub: "another" })}.${signature}`, "signature"],
      ...["none", "HS256", "RS512"].map((alg): [string, string] => [token(alg, claims), "algorithm"]),
    );
  }
  for (const [jwt, cause] of faults) {
    const refusal = await ask(jwt);
    expect(refusal).toMatchObject({ error_code: "UNAUTHORIZED" });
    expect(refusal.error_message).toContain(cause);
  }
});
