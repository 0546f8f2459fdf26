import { expect, test } from 'vitest';
import { readPing } from './ping';

const replies = (times, to = '10.0.16.12') =>
  times.map((ms, at) => `64 bytes from ${to}: icmp_seq=${at + 1} ttl=64 time=${ms} ms`).join('\n');
const START = 'PING 10.0.16.12 (10.0.16.12) 56(84) bytes of data.';
const SUMMARY = `--- 10.0.16.12 ping statistics ---
3 packets transmitted, 3 received, 0% packet loss, time 2003ms
rtt min/avg/max/mdev = 1.200/4.000/9.400/3.819 ms`;
const WHOLE = `${START}\n${replies([9.4, 1.2, 1.4])}\n\n${SUMMARY}\n`;

const WINDOWS = (times, average) =>
  `C:\\Users\\ops>ping cp-2

Pinging cp-2 [10.0.16.12] with 32 bytes of data:
${times.map((time) => (time ? `Reply from 10.0.16.12: bytes=32 time${time}ms TTL=128` : 'Request timed out.')).join('\n')}

Ping statistics for 10.0.16.12:
    Packets: Sent = ${times.length}, Received = ${times.filter(Boolean).length}, Lost = 0 (0% loss),
Approximate round trip times in milli-seconds:
    Minimum = 0ms, Maximum = 31ms, Average = ${average}ms
`.replaceAll('\n', '\r\n');

const median = (ms, count, isUpperBound = false) => ({ ms, statistic: 'median', replies: count, isUpperBound });
const average = (ms, count, isUpperBound = false) => ({ ms, statistic: 'average', replies: count, isUpperBound });

test.each([
  ['iputils', WHOLE, median(1.4, 3)],
  ['its summary', SUMMARY, average(4, 3)],
  ['its last line', SUMMARY.split('\n')[2], average(4, undefined)],
  ['its tail, with only some replies', `${replies([1.4])}\n\n${SUMMARY}`, average(4, 3)],
  ['a run that was stopped', `${START}\n${replies([9.4, 1.2, 1.4])}\n^C${SUMMARY}`, median(1.4, 3)],
  [
    'a copy that ends within a reply',
    `${START}\n${replies([2, 4])}\n64 bytes from 10.0.16.12: icmp_seq=3 ttl=64 time=1`,
    median(3, 2),
  ],
  ['a duplicate', `${replies([2, 4])}\n${replies([90])} (DUP!)`, median(3, 2)],
  ['timestamps', replies([2, 4]).replace(/^/gm, '[1767170000.123456] '), median(3, 2)],
  ['no-break spaces', WHOLE.replaceAll(' ', '\u00A0'), median(1.4, 3)],
  ['German, with decimal commas', '64 Bytes von 10.0.16.12: icmp_seq=1 ttl=64 Zeit=12,5 ms', median(12.5, 1)],
  [
    'a summary with decimal commas',
    '9 Pakete übertragen, 6 empfangen, 33,3333% Paketverlust, Zeit 8012ms\nrtt min/avg/max/mdev = 1,100/2,250/3,300/0,400 ms',
    average(2.25, 6),
  ],
  [
    'BusyBox',
    'PING cp-2 (10.0.16.12): 56 data bytes\n\n--- cp-2 ping statistics ---\n5 packets transmitted, 5 packets received, 0% packet loss\nround-trip min/avg/max = 0.610/0.702/0.911 ms',
    average(0.702, 5),
  ],
  [
    'macOS',
    `PING 10.0.16.12 (10.0.16.12): 56 data bytes\nRequest timeout for icmp_seq 0\n${replies([21.337])}\n^C\n--- 10.0.16.12 ping statistics ---\n2 packets transmitted, 1 packets received, 50.0% packet loss\nround-trip min/avg/max/stddev = 21.337/21.337/21.337/nan ms`,
    median(21.337, 1),
  ],
  ['Windows', WINDOWS(['=31', '', '=12', '=13'], 18), median(13, 3)],
  ['Windows, under a millisecond', WINDOWS(['<1', '<1', '=2'], 0), median(1, 3, true)],
  [
    'its summary, whose average comes last',
    '    Minimum = 12ms, Maximum = 31ms, Average = 18ms',
    average(18, undefined),
  ],
  ['its summary of 0', '    Minimum = 0ms, Maximum = 0ms, Mittelwert = 0ms', average(1, undefined, true)],
  ['French Windows', 'Réponse de 10.0.16.12 : octets=32 temps=7 ms TTL=128', median(7, 1)],
  [
    'no reply',
    `${START}\nFrom 10.0.0.1 icmp_seq=1 Destination Host Unreachable\n--- 10.0.16.12 ping statistics ---\n1 packets transmitted, 0 received, +1 errors, 100% packet loss, time 0ms`,
    undefined,
  ],
])('reads %s', (_, text, figure) => {
  expect(readPing(text).map((run) => run.figure)).toEqual([figure]);
});

test('counts what was lost, and knows the target by name and address', () => {
  expect(readPing(WINDOWS(['=31', '', '=12'], 21))).toMatchObject([
    { targets: ['cp-2', '10.0.16.12'], packets: { sent: 3, received: 2 } },
  ]);
  expect(
    readPing(`PING6(56=40+8+8 bytes) fd00::1 --> fd00::2\n16 bytes from fd00::2, icmp_seq=0 hlim=64 time=3.1 ms`),
  ).toMatchObject([{ targets: ['fd00::2'], figure: { ms: 3.1 } }]);
});

test.each([
  ['whole runs', WHOLE + WHOLE, [1.4, 1.4]],
  ['summaries', `${SUMMARY}\n${SUMMARY}`, [4, 4]],
  ['replies of two hosts', `${replies([2, 4])}\n${replies([30], 'fd00::2')}`, [3, 30]],
  ["replies, and another host's summary", `${replies([30], '10.1.0.9')}\n${SUMMARY}`, [30, 4]],
  ['replies with a prompt between them', `${replies([2])}\n^C\nops@cp-3:~$ ping 10.0.16.12\n${replies([30])}`, [2, 30]],
])('tells apart %s', (_, text, figures) => {
  expect(readPing(text).map(({ figure }) => figure.ms)).toEqual(figures);
});

test.each([
  ['ops@cp-1:~$ ping -c 3 10.0.16.12', 'cp-1'],
  ['[root@cp-1 ~]# ping 10.0.16.12', 'cp-1'],
  ['(venv) ops@cp-1.example.net ~ % ping 10.0.16.12', 'cp-1.example.net'],
  ['me@laptop:~$ ssh -i key.pem ops@cp-3 "ping -c 3 10.0.16.12"', 'cp-3'],
  ['$ ssh cp-3 ping 10.0.16.12', 'cp-3'],
  ['ops@cp-1:~$ kubectl exec probe -- ping 10.0.16.12', undefined],
  ['ops@cp-1:~$ exit\n$ ping 10.0.16.12', undefined],
])('after %s it ran on %s', (prompt, source) => {
  expect(readPing(`${prompt}\n${WHOLE}`).map((run) => run.source)).toEqual([source]);
});

test('finds no run in a table', () => {
  expect(readPing('Ping times\n,a,b\na,,<1ms\nb,2 ms,')).toEqual([]);
});
