import { createContext } from "react";

import type { Earlier } from "../intake/options";

/** The owner's case that is on the page, once it has opened, for whatever offers a second try. */
export const EarlierCase = createContext<Earlier | undefined>(undefined);
