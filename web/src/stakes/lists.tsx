// Data that has yet to come, and lists of it.
import { type ReactNode, useState } from "react";
import type { SWRResponse } from "swr";

import { Failure } from "../ui/Failure";
import { useWords } from "../words";
import { PAGE_SIZE, useFresh } from "./api";

/** A part of a page, once its data has come. What has come stays, with a notice, if asking again fails. */
export function Loaded<T>(props: {
  from: SWRResponse<T, unknown>;
  children: (data: T) => ReactNode;
}): ReactNode {
  const { shell } = useWords();
  const { data, error, mutate } = props.from;
  return (
    <>
      <Failure error={error} />
      {data !== undefined ? (
        props.children(data)
      ) : error ? (
        <div>
          <button type="button" className="button" onClick={() => void mutate()}>
            {shell.retry}
          </button>
        </div>
      ) : (
        <p role="status" className="muted">
          {shell.loading}
        </p>
      )}
    </>
  );
}

export function Empty({ children }: { children: ReactNode }): ReactNode {
  return <p className="card muted centred">{children}</p>;
}

interface Props<T> {
  /** Tells this list from every other. */
  name: string;
  load: (offset: number) => Promise<T>;
  empty: string;
  children: (page: T) => ReactNode;
}

function Pages<T extends { total: number }>({ name, load, empty, children }: Props<T>): ReactNode {
  const { paging } = useWords().stakes;
  const [offset, setOffset] = useState(0);
  const page = useFresh(["stakes-list", name, offset], () => load(offset));
  const total = page.data?.total ?? 0;
  const turn = (label: string, to: number, isPossible: boolean): ReactNode => (
    <button type="button" className="button" disabled={!isPossible} onClick={() => setOffset(to)}>
      {label}
    </button>
  );
  return (
    <>
      <Loaded from={page}>{(data) => (data.total > 0 ? children(data) : <Empty>{empty}</Empty>)}</Loaded>
      {(offset > 0 || total > PAGE_SIZE) && (
        <div className="row spread">
          {turn(paging.newer, offset - PAGE_SIZE, offset > 0)}
          <span role="status" className="small muted">
            {total > offset && paging.place(offset + 1, Math.min(total, offset + PAGE_SIZE), total)}
          </span>
          {turn(paging.older, offset + PAGE_SIZE, !page.data || offset + PAGE_SIZE < total)}
        </div>
      )}
    </>
  );
}

/** A list, a page at a time. Another name starts at the first page. */
export function Paged<T extends { total: number }>(props: Props<T>): ReactNode {
  return <Pages key={props.name} {...props} />;
}

/** A table whose first column names each row. On a phone, its rows wrap. */
export function Table(props: { caption: string; columns: string[]; rows: ReactNode[][] }): ReactNode {
  const { caption, columns, rows } = props;
  return (
    <div className="card flush">
      <table className="results">
        <caption className="offstage">{caption}</caption>
        <thead>
          <tr>
            {columns.map((name) => (
              <th key={name} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([first, ...rest], row) => (
            <tr key={row}>
              <th scope="row">{first}</th>
              {rest.map((cell, column) => (
                <td key={column} data-name={columns[column + 1]}>
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
