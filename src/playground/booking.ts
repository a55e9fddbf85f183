/** The form goes nowhere: it says what it would have sent. */
export function confirmBookings(form: HTMLFormElement, status: HTMLElement): void {
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    const { name, email, workshop, date, reminder } = Object.fromEntries(new FormData(form));
    const when = date ? ` on ${date}` : '';
    const reminding = reminder ? `, with a reminder to ${email}` : '';
    status.textContent = `Booked ${workshop} for ${name}${when}${reminding}.`;
  });
}
