"""A relay that delays all traffic. Chromium's own throttling does not delay the events of a stream."""

import asyncio
from contextlib import asynccontextmanager, suppress


@asynccontextmanager
async def slow_network(port, round_trip_ms):
    """Gives a port that leads to the server's."""

    async def carry(reader, writer):
        # One queue for each direction keeps the bytes in order.
        loop, queue = asyncio.get_running_loop(), asyncio.Queue()

        async def read():
            with suppress(ConnectionError):
                while data := await reader.read(65536):
                    queue.put_nowait((loop.time() + round_trip_ms / 2000, data))
            queue.put_nowait(None)

        async def write():
            while item := await queue.get():
                due, data = item
                await asyncio.sleep(due - loop.time())
                writer.write(data)
            writer.close()

        await asyncio.gather(read(), write())

    async def connect(client_reader, client_writer):
        connections.append(asyncio.current_task())
        server_reader, server_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(carry(client_reader, server_writer), carry(server_reader, client_writer))

    connections = []
    async with await asyncio.start_server(connect, "127.0.0.1", 0) as relay:
        yield relay.sockets[0].getsockname()[1]
        await asyncio.wait(connections, timeout=5)
