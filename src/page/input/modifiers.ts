export const modifierNames = ['Alt', 'Control', 'Meta', 'Shift'] as const;

export type Modifier = (typeof modifierNames)[number];

export function modifierFlags(modifiers: readonly Modifier[] = []): EventModifierInit {
  return {
    altKey: modifiers.includes('Alt'),
    ctrlKey: modifiers.includes('Control'),
    metaKey: modifiers.includes('Meta'),
    shiftKey: modifiers.includes('Shift'),
  };
}

/** What every event from a person's hand has in common. */
export const BY_HAND = { bubbles: true, cancelable: true, composed: true } as const;
