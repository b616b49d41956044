FROM python:3.13-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/starledger && /opt/starledger/bin/pip install --no-cache-dir -c constraints.txt ".[postgres]"

FROM python:3.13-slim
COPY --from=build /opt/starledger /opt/starledger
RUN useradd --uid 10001 starledger && install -d -m 700 -o starledger -g starledger /data
ENV PATH=/opt/starledger/bin:$PATH STARLEDGER_DATA=/data
USER starledger
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=2m CMD ["python", "-c", "import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:8000/healthz')"]
CMD ["starledger", "serve", "--lan"]
