"""Calls an operation through zeep, knowing only the WSDL's URL, and prints the outcome as JSON.

zeep_client.py WSDL_URL OPERATION ARGUMENTS_AS_JSON
"""

import json
import sys

import zeep
from zeep.helpers import serialize_object

url, operation, arguments = sys.argv[1:]
try:
    reply = zeep.Client(url).service[operation](**json.loads(arguments))
    print(json.dumps({"reply": serialize_object(reply)}, default=str))
except zeep.exceptions.Fault as fault:
    print(json.dumps({"fault": fault.message, "detail": [element.tag for element in fault.detail]}))
