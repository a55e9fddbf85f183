import type { ReactNode } from 'react';

export function Brand({ children = 'Siterig' }: { children?: ReactNode }): ReactNode {
  return (
    <h1 className="brand row grow">
      <img src="/icon/mark.svg" alt="" width={22} height={22} />
      <span className="clip">{children}</span>
    </h1>
  );
}
