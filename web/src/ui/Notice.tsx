import { CircleAlert, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";

const ICONS = { note: Info, caution: TriangleAlert, danger: CircleAlert };

interface Props {
  tone?: keyof typeof ICONS;
  title?: string;
  role?: "alert" | "status";
  children?: ReactNode;
}

export function Notice({ tone = "note", title, role, children }: Props): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div className="notice" data-tone={tone} role={role}>
      <Icon />
      <div>
        {title && <strong>{title} </strong>}
        {children}
      </div>
    </div>
  );
}
