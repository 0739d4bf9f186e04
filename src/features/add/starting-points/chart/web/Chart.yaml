apiVersion: v2
name: web
version: 0.1.0
appVersion: "1.27"
