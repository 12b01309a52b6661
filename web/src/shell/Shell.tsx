import { Moon, Scale, Sun } from "lucide-react";
import { type ReactNode, useEffect, useLayoutEffect, useRef } from "react";
import { Link, useLocation } from "wouter";

import { signOut } from "../account/me";
import { useInstall } from "../api/hooks";
import { useAction } from "../lib/hooks";
import { useKept } from "../lib/storage";
import { Failure } from "../ui/Failure";
import { useLanguage, useWords } from "../words";
import { Boundary } from "./Boundary";
import { ModelsNotice } from "./ModelsNotice";
import { AccountLink, Navigation } from "./Navigation";

function Preferences(): ReactNode {
  const { shell } = useWords();
  const [language, setLanguage] = useLanguage();
  const [theme, setTheme] = useKept<string>("localStorage", "theme", "dark");
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  const other = language === "en" ? "it" : "en";
  return (
    <div className="preferences">
      <button type="button" className="icon-button" lang={other} onClick={() => setLanguage(other)}>
        {other.toUpperCase()}
        <span className="offstage"> {other === "it" ? "Italiano" : "English"}</span>
      </button>
      <button
        type="button"
        className="icon-button"
        aria-label={theme === "light" ? shell.darkTheme : shell.lightTheme}
        onClick={() => setTheme(theme === "light" ? "dark" : "light")}
      >
        {theme === "light" ? <Moon /> : <Sun />}
      </button>
    </div>
  );
}

function Footer(): ReactNode {
  const { shell } = useWords();
  const install = useInstall();
  const action = useAction();
  return (
    <footer className="footer">
      <p>{shell.motto}</p>
      <p className="row">
        {install?.operator && (
          <button type="button" className="link" onClick={() => action.run(signOut)}>
            {shell.signOut}
          </button>
        )}
        <a href="/api/v1/openapi.json">API</a>
        <a href="/licences.txt">{shell.licences}</a>
        <span>Assize {install?.version}</span>
      </p>
      <Failure error={action.error} />
    </footer>
  );
}

/** What is on every page. A new page starts at its top, with the focus, as after a full load. */
export function Shell({ children }: { children: ReactNode }): ReactNode {
  const { shell } = useWords();
  const [path] = useLocation();
  const main = useRef<HTMLElement>(null);
  const before = useRef(path);
  useLayoutEffect(() => {
    if (before.current !== path) scrollTo(0, 0);
  }, [path]);
  useEffect(() => {
    if (before.current !== path) main.current?.focus({ preventScroll: true });
    before.current = path;
  }, [path]);
  return (
    <>
      <header className="masthead wood">
        <a className="skip button primary" href="#main">
          {shell.skip}
        </a>
        <Link href="/" className="wordmark">
          <Scale />
          Assize
        </Link>
        <Navigation />
        <AccountLink />
        <Preferences />
      </header>
      <main id="main" ref={main} tabIndex={-1}>
        {!path.startsWith("/r/") && path !== "/kit" && <ModelsNotice />}
        <Boundary key={path}>{children}</Boundary>
      </main>
      <Footer />
    </>
  );
}
