import { ArrowRight, Paperclip, X } from "lucide-react";
import { type FormEvent, type KeyboardEvent, type ReactNode, useRef, useState } from "react";
import { useLocation } from "wouter";

import { api } from "../api";
import { ApiError } from "../api/client";
import { useInstall } from "../api/hooks";
import { size } from "../lib/format";
import { useAction } from "../lib/hooks";
import { Failure } from "../ui/Failure";
import { useWords } from "../words";
import { needsChoosing, useClerk, useOptions } from "./options";
import { OptionsPanel, Ways } from "./OptionsPanel";
import { holdOriginal } from "./Original";
import { useIncomingFile } from "./useIncomingFile";

/** A message up to this long goes straight to the court. A longer one is read first. */
const SHORT = 500;
const LINK = /^(https?:\/\/|www\.)\S+$/i;
const SHEET = /\.(csv|tsv|xlsx|xls|ods|jsonl)$/i;

/** The one box for a text, a link or a file. */
export function Box({ failure }: { failure?: ApiError }): ReactNode {
  const { intake, locale } = useWords();
  const [, navigate] = useLocation();
  const install = useInstall();
  const clerk = useClerk();
  const action = useAction();
  const [options, change] = useOptions();
  const [text, setText] = useState("");
  const [file, setFile] = useState<File>();
  const [column, setColumn] = useState("");
  const field = useRef<HTMLTextAreaElement>(null);
  const picker = useRef<HTMLInputElement>(null);
  const dragging = useIncomingFile(setFile);
  const isSheet = SHEET.test(file?.name ?? "");

  async function hear(): Promise<void> {
    const input = text.trim();
    const most = install?.limits.upload_bytes ?? Infinity;
    if (file && file.size > most) throw new ApiError("INPUT_TOO_LARGE", intake.fileLimit(size(most, locale)));
    if (!file && !input) {
      field.current?.focus();
      throw new ApiError("EMPTY");
    }
    if (!file && input.length <= SHORT && !LINK.test(input)) {
      return options.way === "teach" ? clerk.teach(input) : clerk.open({ input });
    }
    const language = clerk.language(options);
    const reading = await (file
      ? api.upload(file, language, isSheet ? column.trim() : "")
      : api.read(input, language));
    if (file) holdOriginal(reading.id, file);
    if (options.way === "teach" && reading.text) return clerk.teach(reading.text, reading);
    if (reading.provenance?.medium === "image" || needsChoosing(reading))
      return navigate(`/review/${reading.id}`);
    return clerk.open({ reading: reading.id });
  }

  function submit(event: FormEvent): void {
    event.preventDefault();
    action.run(hear);
  }

  function submitOnControlEnter(event: KeyboardEvent): void {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) submit(event);
  }

  return (
    <form className="card box stack" data-dragging={dragging} onSubmit={submit}>
      <div className="box-field">
        {file ? (
          <div className="attachment">
            <Paperclip />
            <span>
              <strong>{file.name}</strong> <span className="muted">{size(file.size, locale)}</span>
            </span>
            <button
              type="button"
              className="icon-button"
              aria-label={intake.removeFile}
              onClick={() => setFile(undefined)}
            >
              <X />
            </button>
          </div>
        ) : (
          <textarea
            ref={field}
            aria-label={intake.field}
            placeholder={dragging ? intake.dropHere : intake.placeholder}
            dir="auto"
            value={text}
            onChange={(event) => setText(event.target.value)}
            onKeyDown={submitOnControlEnter}
          />
        )}
        <div className="box-tools">
          <button type="button" className="link" onClick={() => picker.current?.click()}>
            <Paperclip />
            {install?.ocr === false ? intake.attachDocument : intake.attach}
          </button>
          {!file && !text && (
            <button type="button" className="link" onClick={() => setText(intake.example)}>
              {intake.tryExample}
            </button>
          )}
          <input
            ref={picker}
            type="file"
            hidden
            onChange={({ target }) => {
              setFile(target.files?.[0]);
              target.value = "";
            }}
          />
        </div>
      </div>
      {isSheet && (
        <label className="field">
          <span className="label">{intake.column}</span>
          <input value={column} placeholder="claim" onChange={(event) => setColumn(event.target.value)} />
        </label>
      )}
      <Ways options={options} change={change} />
      {options.way !== "teach" && <OptionsPanel options={options} change={change} />}
      <Failure error={action.error ?? failure} />
      <button className="button primary large" aria-busy={action.busy}>
        {action.busy ? intake.reading : intake.ways[options.way].go}
        <ArrowRight />
      </button>
      <Privacy libraryOnly={options.libraryOnly} />
    </form>
  );
}

/** Says where the person's words will go, before they send them. */
export function Destination({ libraryOnly }: { libraryOnly: boolean }): ReactNode {
  const { intake } = useWords();
  const install = useInstall();
  if (!install) return null;
  const hosts = [...(libraryOnly && install.library ? [] : install.search_hosts), ...install.providers];
  return hosts.length > 0 ? intake.goesTo(hosts.join(", ")) : intake.staysHere;
}

function Privacy({ libraryOnly }: { libraryOnly: boolean }): ReactNode {
  const { intake } = useWords();
  const install = useInstall();
  if (!install) return null;
  return (
    <p className="small muted centred">
      <Destination libraryOnly={libraryOnly} />{" "}
      {intake.forgotten(Math.ceil(install.limits.keep_seconds / 3600))}
    </p>
  );
}
