FROM python:3.13-slim

ENV PYTHONUNBUFFERED=1 PIP_NO_CACHE_DIR=1 CONTEUR_HOME=/data
WORKDIR /src
COPY requirements.lock ./
RUN pip install --requirement requirements.lock
COPY . ./
RUN pip install --no-deps --no-build-isolation .
RUN useradd --uid 1000 conteur && install --directory --owner conteur --mode 700 /data

USER conteur
WORKDIR /data
VOLUME /data
HEALTHCHECK --start-period=2m CMD ["python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/health/', timeout=20)"]
ENTRYPOINT ["conteur"]
CMD ["serve"]
