import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';

type ButtonProps = Omit<ComponentProps<'button'>, 'className'> & {
  look?: 'plain' | 'primary' | 'quiet' | 'danger';
  small?: boolean;
  icon?: LucideIcon;
  /** The name of a button that shows only its icon. */
  label?: string;
};

export function Button({
  look = 'plain',
  small,
  icon: Icon,
  label,
  children,
  ...rest
}: ButtonProps): ReactNode {
  const classes = ['button', look, small && 'small', !children && 'icon'].filter(Boolean).join(' ');
  return (
    <button type="button" className={classes} aria-label={label} title={label} {...rest}>
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}
