export const metadata = { title: 'Contacts' };
export const viewport = { colorScheme: 'light dark' };

const style = { maxWidth: 900, margin: '32px auto', padding: '0 12px', fontFamily: 'system-ui' };

/** @param {{ children: import('react').ReactNode }} props */
export default function Layout({ children }) {
  return (
    <html lang="en">
      <body style={style}>{children}</body>
    </html>
  );
}
