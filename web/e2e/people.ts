import { expect, type Page } from "@playwright/test";

import type { Server } from "./server.ts";

export const PASSWORD = "walnut ferry lantern";

/** Makes an account with these roles, and signs the page's browser in. A name can be had once on a server. */
export async function signUp(
  page: Page,
  server: Server,
  name: string,
  roles: string[] = [],
): Promise<{ id: string; name: string }> {
  const response = await page.request.post(`${server.url}/api/v1/accounts`, {
    data: { name, password: PASSWORD },
  });
  await expect(response).toBeOK();
  for (const role of roles) server.run("admin", "grant", name, role);
  const { person } = (await response.json()) as { person: { id: string } };
  return { id: person.id, name };
}
